"""A student's files as statements, with those that their cells write or run."""

import contextlib
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from autograder.model.limits import MB
from autograder.submission.cells import (
    MAX_CODE_CHARACTERS,
    Cell,
    Unreadable,
    is_code_file,
    read_cells,
)
from autograder.submission.statements import Statement, statements_of
from autograder.submission.syntax import files_run, has_own_scope, written_file

MAX_FILES_RUN = 30


@dataclass
class Sources:
    files: dict[str, bytes]

    def __post_init__(self) -> None:
        self.files = dict(self.files)
        self.cells: list[Cell] = []
        self.statements: dict[str, list[Statement]] = {}
        self.unreadable: list[str] = []
        self._room_for_runs = MAX_CODE_CHARACTERS
        code_files = list(filter(is_code_file, self.files))
        for name, data in list(self.files.items()):
            # Platforms and browsers rename helpers.py on a second upload; imports use the old name.
            self.files.setdefault(original_name(name), data)
        for name in code_files:
            self._read(name)

    def _read(self, name: str) -> None:
        try:
            cells = read_cells(name, self.files[name])
        except Unreadable as cause:
            self.unreadable.append(str(cause))
            return
        for cell in cells:
            if cell.is_code and (made := written_file(cell.source)):
                path, text, appends = _beside(name, made[0]), *made[1:]
                self.files[path] = self.files.get(path, b"") * appends + text.encode()
                if path.endswith(".py"):
                    self._read(path)
        self.cells += cells
        # A definition under %%timeit counts, but must not replace one that the notebook keeps.
        cells = sorted(self._with_runs(cells, {name}), key=lambda c: not has_own_scope(c.source))
        self.statements[name] = [statement for cell in cells for statement in statements_of(cell)]

    def _with_runs(self, cells: Iterable[Cell], seen: set[str]) -> Iterator[Cell]:
        """Each cell, after the cells of the files that it brings in with `%run`."""
        for cell in cells:
            for target in files_run(cell.source) * cell.is_code:
                path = _beside(cell.file, target)
                if path in seen or path not in self.files or len(seen) > MAX_FILES_RUN:
                    continue
                seen.add(path)
                with contextlib.suppress(Unreadable):
                    run = read_cells(path, self.files[path]) if self._room_for_runs > 0 else []
                    self._room_for_runs -= sum(len(each.source) for each in run if each.is_code)
                    borrowed = [replace(each, file=cell.file, written_in=path) for each in run]
                    yield from self._with_runs(borrowed, seen)
            yield cell

    def add_neighbours(self, folder: Path) -> None:
        """Bring in the modules and small data files beside a lone file that its code refers to."""
        while True:
            code = [s for statements in self.statements.values() for s in statements]
            names = {f"{module}.py" for statement in code for module in statement.imports}
            names.update(*(re.findall(r"""["']([\w .-]+\.\w+)["']""", s.source) for s in code))
            run = {PurePosixPath(name).name for c in self.cells for name in files_run(c.source)}
            missing = (names | run) - self.files.keys()
            paths = [folder / name for name in sorted(missing) if len(name) < 200]
            if not (found := [p for p in paths if p.is_file() and p.stat().st_size < 5 * MB]):
                return
            for path in found:
                self.files[path.name] = path.read_bytes()
                if path.suffix == ".py":
                    self._read(path.name)
            if any(path.name in run for path in found):
                self._read(next(iter(self.statements)))  # Again, now that `%run` can find them.


def original_name(file: str) -> str:
    """Without what a platform, a browser or Jupyter adds to the name of a second copy."""
    return re.sub(r"(-\d+| ?\(\d+\)|-Copy\d+)(?=\.\w+$)", "", file)


def _beside(file: str, name: str) -> str:
    return posixpath.normpath(PurePosixPath(file).parent / name)
