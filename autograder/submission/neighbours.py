"""Gather what a student would hand in with a file: the modules and data that it refers to."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from autograder.model.limits import MB
from autograder.model.student import Upload
from autograder.submission.cells import is_code_file
from autograder.submission.work import Work

MAX_NEIGHBOURS = 100


def with_neighbours(file: Path, data_mb: float) -> Work:
    file = file.absolute()
    goes_up = re.search(
        r"\.\.[\'\"/\\]|\.parent\b", Work(Upload({file.name: file.read_bytes()})).text()
    )
    root = file.parent.parent if goes_up else file.parent
    own = file.relative_to(root).as_posix()
    upload = Upload({own: file.read_bytes()})
    while True:
        work = Work(upload, only=own)
        paths = {path for folder in {root, file.parent} for path in _referred_to(work, folder)}
        named = {p.relative_to(root).as_posix(): p for p in sorted(paths) if p.is_relative_to(root)}
        new = [name for name in named if name not in {*upload.files, *upload.too_big}]
        if not new or len(upload.files) > MAX_NEIGHBOURS:
            return work
        for name in new[:MAX_NEIGHBOURS]:
            if is_code_file(name) or named[name].stat().st_size <= data_mb * MB:
                upload.files[name] = named[name].read_bytes()
            else:
                upload.too_big.append(name)


def _referred_to(work: Work, folder: Path) -> Iterable[Path]:
    quoted = re.findall(r"""["']([\w ./-]{1,150})["']|%run +(?:-\w+ +)*([\w./-]+)""", work.text())
    dotted = re.findall(r"\b(?:from|import) +(\w+(?:\.\w+)+)", work.text())
    names = {name for pair in quoted for name in pair} | work.imports()
    names |= {"/".join(name.split(".")[:-1]) for name in dotted}
    paths = {Path(os.path.normpath(folder / name)) for name in names if name.strip("./ ")}
    paths = {path for path in paths if path.is_relative_to(folder.parent) and path.name}
    paths |= {path.with_name(f"{path.name}.py") for path in paths}
    paths |= {inner for path in paths if path.is_dir() for inner in path.iterdir()}
    return (path for path in paths if path.is_file())
