"""List the files in a folder or an archive, and load a student's."""

import contextlib
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from autograder.intake.archives import (
    CLUTTER,
    DAMAGED,
    TooBig,
    clean_path,
    is_archive,
    link_item,
    open_archive,
    without_suffix,
)
from autograder.model.errors import InputError
from autograder.model.limits import MB, Limits
from autograder.model.student import Item, Upload
from autograder.submission.cells import Unreadable, is_code_file

MAX_DOWNLOAD_MB, MAX_DOWNLOAD_FILES = 4096, 100_000
MAX_SUBMISSION_MB, MAX_SUBMISSION_FILES = 50, 1000
MAX_NESTING = 3


@contextlib.contextmanager
def open_download(source: Path, leave_out: Sequence[Path] = ()) -> Iterator[list[Item]]:
    """A path that ends in a slash is a folder, so that an empty one still has a row."""
    if source.is_dir():
        yield _distinct(_folder_items(source, {path.resolve() for path in leave_out}))
    elif source.is_file() and is_code_file(source.name):
        name = clean_path(source.name) or source.name
        yield [Item(name, source.stat().st_size, source.read_bytes)]
    elif not source.exists():
        raise InputError(f"There is no folder or zip at {source}.")
    else:
        with source.open("rb") as file, contextlib.ExitStack() as stack:
            archive = open_archive(file, MAX_DOWNLOAD_MB, MAX_DOWNLOAD_FILES, is_one_students=False)
            try:
                items = stack.enter_context(archive)
            except TooBig as cause:
                raise InputError(f"{source} {cause}. Split it, or unpack it yourself.") from None
            except DAMAGED as error:
                raise InputError(
                    f"{source} is not a folder or a zip or tar archive that can be opened "
                    f"({error}). Did the download finish?"
                ) from None
            yield _distinct(items)


def _distinct(items: Iterable[Item]) -> list[Item]:
    """An archive can hold one name twice, and two names can be cleaned into one. Keep both."""
    by_path: dict[str, Item] = {}
    for item in items:
        if item.path in by_path and not item.path.endswith("/"):
            folder, slash, name = item.path.rpartition("/")
            stem = without_suffix(name)
            # Counting from here finds a free number at once, however many copies there are.
            paths = (f"{folder}{slash}{stem} ({n}){name[len(stem) :]}" for n in count(len(by_path)))
            item = replace(item, path=next(path for path in paths if path not in by_path))
        by_path[item.path] = item
    return list(by_path.values())


def _folder_items(root: Path, leave_out: set[Path]) -> Iterator[Item]:
    for folder, folders, files in os.walk(root):
        here = Path(folder)
        folders[:] = sorted(
            f for f in folders if not CLUTTER.fullmatch(f) and (here / f).resolve() not in leave_out
        )
        for name in [*folders, *sorted(files)]:
            path = here / name
            relative = clean_path(path.relative_to(root).as_posix())
            if not relative or (path.resolve() in leave_out and not path.is_symlink()):
                continue
            if name in folders:
                yield Item(f"{relative}/", 0, bytes)
            elif path.is_symlink() or not path.is_file():
                yield link_item(relative)
            else:
                yield Item(relative, path.stat().st_size, path.read_bytes)


def megabytes_for_a_student(data_mb: float) -> int:
    return max(MAX_SUBMISSION_MB, round(2 * data_mb))


def load_files(items: Mapping[str, Item], data_mb: float = Limits.data_mb) -> Upload:
    upload, megabytes = Upload(), megabytes_for_a_student(data_mb)
    files, problems = upload.files, upload.problems
    room, places = megabytes * MB, MAX_SUBMISSION_FILES

    def load(name: str, item: Item, depth: int) -> None:
        nonlocal room, places
        if name.endswith("/"):
            return
        if not (is_archive(name) or is_code_file(name)) and (
            item.size > min(data_mb * MB, room) or places <= 0
        ):
            upload.too_big.append(name)
            return
        if item.size > room or places <= 0:
            limit = f"{megabytes} MB and {MAX_SUBMISSION_FILES:,} files"
            raise Unreadable(f"{name} is over the limit of {limit} for one student")
        room, places = room - item.size, places - 1
        if not is_archive(name):
            files[name] = item.read()
            return
        if depth >= MAX_NESTING:
            raise Unreadable(f"{name} is inside too many other zips")
        file = io.BytesIO(item.read())
        if item.size <= data_mb * MB:
            upload.archives[name] = file.getvalue()
        with open_archive(file, megabytes, MAX_DOWNLOAD_FILES, is_one_students=True) as members:
            folder = without_suffix(name)
            load_all({f"{folder}/{inner.path}": inner for inner in members}, depth + 1)

    def load_all(named: Mapping[str, Item], depth: int) -> None:
        for name in sorted(named, key=lambda name: _copy_order(name, named[name].upload)):
            try:
                load(name, named[name], depth)
            except Unreadable as cause:
                problems.append(str(cause))
            except TooBig as cause:
                problems.append(f"{name} {cause}")
            except DAMAGED as error:
                problems.append(
                    f"{name} cannot be opened ({getattr(error, 'strerror', None) or error})"
                )

    load_all(items, 0)
    del problems[10:]
    return upload


def _copy_order(name: str, upload: int) -> tuple[bool, int, list[str], bool]:
    """Code before data; then by upload, `hw (10)` after `hw (2)`, a notebook after its export."""
    stem, _, suffix = name.rpartition(".")
    parts = [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", stem.lower())
    ]
    return not is_code_file(name), upload, parts, suffix != "py"
