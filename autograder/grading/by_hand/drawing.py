"""Run a file as far as a plot's code, for the pictures that the student did not save."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from autograder.grading.trail import Trail
from autograder.grading.tries import IMPORT_SECONDS, Tries
from autograder.model.key import Key
from autograder.model.limits import Limits
from autograder.run.remote import CellReport, RemoteSession
from autograder.submission.cells import Cell


class Drawing(Tries):
    """This is a new child, which is given no case at all."""

    def __init__(
        self,
        trail: Trail,
        wanted: Sequence[Cell],
        key: Key,
        limits: Limits,
        start: Callable[[], AbstractContextManager[RemoteSession]],
    ) -> None:
        super().__init__(trail, key, limits, [], start)
        self._wanted, self._pictures = wanted, dict[Cell, list[str]]()

    def pictures(self) -> list[str]:
        last = self.trail.cells.index(self._wanted[-1])
        self._in_new_children(lambda: self._run_cells(until=lambda: self._position >= last))
        return [picture for pictures in self._pictures.values() for picture in pictures]

    def _run(self, cell: Cell, keep: list[str] | None = None) -> CellReport:
        if cell not in self._wanted:
            return super()._run(cell, keep)
        self._session.keep_figures(IMPORT_SECONDS)
        report = super()._run(cell, keep)
        self._pictures[cell] = self._session.figures()
        return report


def as_one_cell(cells: Sequence[Cell], plot: Sequence[Cell]) -> tuple[list[Cell], list[Cell]]:
    """Both lists again. A script's figure is built over many statements, so they are joined."""
    if plot[0].number:
        return list(cells), list(plot)
    first, last = cells.index(plot[0]), cells.index(plot[-1])
    source = ""
    for cell in cells[first : last + 1]:
        gap = cell.line - plot[0].line - source.count("\n")
        source += "\n" * max(gap, bool(source)) + cell.source
    joined = replace(plot[0], source=source)
    return [*cells[:first], joined], [joined]
