"""A student's work: the cells of each code file, and the files that lie beside them."""

import difflib
import posixpath
import re
from collections.abc import Collection, Mapping

from autograder.model.student import Upload
from autograder.submission import mentions
from autograder.submission.cells import Cell, Unreadable, is_code_file, read_cells


class Work:
    def __init__(self, upload: Upload, only: str | None = None) -> None:
        """With `only`, that file is graded and the others merely lie beside it."""
        self.upload, self.files = upload, dict(upload.files)
        self.unreadable: list[str] = []
        self.code: dict[str, list[Cell]] = {}
        self.text_cells: list[Cell] = []
        self.every_cell: dict[str, list[Cell]] = {}
        self._sources: list[str] = []
        for name, data in upload.files.items():
            # Platforms and browsers rename helpers.py on a second upload; imports use the old name.
            if original_name(name) not in upload.files:
                self.files[original_name(name)] = data
            if is_code_file(name) and (data.strip() or not name.endswith("__init__.py")):
                self._read(name, data, is_graded=only in (None, name))

    def _read(self, name: str, data: bytes, is_graded: bool) -> None:
        try:
            cells = read_cells(name, data)
        except Unreadable as cause:
            self.unreadable.append(str(cause))
            return
        self._sources += [cell.source for cell in cells if cell.is_code]
        if is_graded:
            self.every_cell[name] = cells
            self.code[name] = [cell for cell in cells if cell.is_code and cell.source.strip()]
            self.text_cells += [cell for cell in cells if not cell.is_code]

    @property
    def cells(self) -> list[Cell]:
        return [cell for cells in self.code.values() for cell in cells]

    def imports(self) -> set[str]:
        return set().union(*map(mentions.imported, self._sources))

    def beside(self, file: str, supplied: Mapping[str, bytes]) -> dict[str, bytes]:
        """What to put in the folder where `file` runs. The instructor's `supplied` files win."""
        text = self.text()
        archives = self.upload.archives.items()
        opened = {name: data for name, data in archives if name.rpartition("/")[2] in text}
        is_alone = len(self.upload.files) == 1 and file.rpartition("/")[2] not in text
        data = {posixpath.join(posixpath.dirname(file), n): each for n, each in supplied.items()}
        return (opened if is_alone else self.files | opened) | data

    def differing_copies(self, supplied: Mapping[str, bytes]) -> list[str]:
        return [
            path
            for path, own in self.upload.files.items()
            for name, data in supplied.items()
            if f"/{path}".endswith(f"/{name}") and own.splitlines() != data.splitlines()
        ]

    def text(self) -> str:
        return "\n".join(self._sources)

    def files_that_may_answer(self, names: Collection[str]) -> list[str]:
        def may_answer(cell: Cell) -> bool:
            binds_one = not mentions.bound(cell.source).isdisjoint(names)
            return binds_one or mentions.binds_unseen_names(cell.source)

        if len(self.code) == 1:
            return list(self.code)
        return [file for file, cells in self.code.items() if any(map(may_answer, cells))]

    def may_answer(self, name: str, course: Collection[str]) -> bool:
        """Whether there seems to be an attempt at `name`, however misplaced or misspelt."""
        is_bound = any(name in mentions.bound(source) for source in self._sources)
        return bool(is_bound or self.text_cell_with(name) or self.misspelling_of(name, course))

    def text_cell_with(self, name: str) -> Cell | None:
        definition = re.compile(rf"\bdef +{name} *\(")
        return next((cell for cell in self.text_cells if definition.search(cell.source)), None)

    def misspelling_of(self, name: str, course: Collection[str]) -> tuple[str, Cell] | None:
        functions = {
            other.lower(): (other, cell)
            for cell in self.cells
            for other in sorted(mentions.defined(cell.source))
            if other not in course
        }
        close = difflib.get_close_matches(name.lower(), functions, n=1, cutoff=0.75)
        # It must be nearer to this exercise than to any other.
        if close and difflib.get_close_matches(close[0], course, n=1) == [name]:
            return functions[close[0]]
        return None


def original_name(file: str) -> str:
    """Without what a platform, a browser or Jupyter adds to the name of a second copy."""
    return re.sub(r"(-\d+| ?\(\d+\)|-Copy\d+)(?=\.\w+$)", "", file)
