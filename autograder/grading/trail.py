"""What running one file leaves behind: the tries at each answer, and the cells that failed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from autograder.model.answer import Answer, Attempt
from autograder.model.verdict import Verdict
from autograder.run.remote import Sighting
from autograder.submission import mentions
from autograder.submission.cells import Cell


class When(IntEnum):
    """Of two tries with one mark, the feedback is about the one that is later in this list."""

    NAMES_PUT_BACK = 0
    FAILED_CELLS_RERUN = 1
    END = 2
    CHECKED = 3
    DEFINED = 4


@dataclass(frozen=True, order=True)
class Moment:
    position: int  # The index of a cell, or one past the last.
    when: When
    count: int = 0  # Tells apart the calls to `check` in one cell.


@dataclass(frozen=True)
class Try:
    moment: Moment
    sighting: Sighting
    attempt: Attempt
    verdict: Verdict
    # Not called, since a helper of its has hit a limit and it would very likely do the same.
    is_presumed: bool = False


@dataclass(frozen=True)
class Failure:
    """A cell that raised an error, or that was left out because it `stopped` the run."""

    cell: Cell
    line: int = 0
    error: Answer | None = None
    stopped: str = ""

    @property
    def is_syntax_error(self) -> bool:
        return self.error is not None and self.error.error == "SyntaxError" and not self.error.lines

    def __str__(self) -> str:
        if not self.error:
            return f"The code in {self.cell.title} was left out, because it {self.stopped}."
        place, message = f"{self.cell.place}, line {self.line}", self.error.message.rstrip(".: ")
        if self.is_syntax_error:
            return f"Syntax error in {place}: {message}."
        return f"The statement in {place} raised {self.error.error}: {message}".rstrip(": ") + "."


class Trail:
    def __init__(self, cells: Sequence[Cell]) -> None:
        """The file's own cells come last. Any before them lend it answers from other files."""
        self.cells, self.file = cells, cells[-1].file
        self.failures: dict[Cell, Failure] = {}
        # None where there was no function to try.
        self.tries: dict[str, dict[Moment, Try | None]] = defaultdict(dict)
        self.latest: dict[str, dict[When, Moment]] = defaultdict(dict)
        self.last_binder: dict[str, int] = {}
        self.stubs: dict[str, list[Cell]] = defaultdict(list)
        self.answered: set[str] = set()
        self.not_run: Sequence[Cell] = ()
        self.gave_up = ""

    def moments(self, name: str) -> list[Moment]:
        """Those that count. A definition counts only if `check` was not called after it."""
        latest = dict(self.latest[name])
        checked, defined = latest.get(When.CHECKED), latest.get(When.DEFINED)
        if checked and defined and defined < checked:
            del latest[When.DEFINED]
        return list(latest.values())

    def best(self, name: str) -> Try | None:
        def merit(each: Try) -> tuple[float, bool, When]:
            returned = any(not answer.error for answer in each.attempt.answers)
            return each.verdict.credit, returned or bool(each.attempt.stopped), each.moment.when

        tries = filter(None, map(self.tries[name].get, self.moments(name)))
        return max(tries, key=merit, default=None)

    def is_right(self, name: str) -> bool:
        return bool((best := self.best(name)) and best.verdict)

    def is_left_out(self, cell: Cell) -> bool:
        return cell in self.failures and not self.failures[cell].error

    def failures_behind(self, name: str) -> list[Failure]:
        """Those that the answer may depend on, however indirectly; by statement, if known."""
        statements = [cell for cell in self.failures if cell not in self.cells]
        narrowest = [
            failure
            for cell, failure in self.failures.items()
            if cell in statements or not any(s.number == cell.number != 0 for s in statements)
        ]
        best, found = self.best(name), []
        needed = set(best.sighting.names) if best else {name}
        while more := [f for f in narrowest if f not in found and _may_bind(f.cell, needed)]:
            found += more
            needed.update(*(re.findall(r"\w+", failure.cell.source) for failure in more))
        return [failure for failure in found if failure.cell not in self.stubs[name]]

    def failures_near(self, name: str) -> list[Failure]:
        """Those in code that seems to bind the exercise's name, or one that its answer uses."""
        names = set(best.sighting.names) if (best := self.best(name)) else {name}
        near = [f for cell, f in self.failures.items() if _may_bind(cell, names)]
        return [failure for failure in near if failure.cell not in self.stubs[name]]


def _may_bind(cell: Cell, names: set[str]) -> bool:
    """An item or a method of one of the names counts too, as in `TABLE.update(...)`."""
    changed = re.findall(
        r"(?m)^\s*(\w+)(?:\[.*\] *=|\.(?:append|extend|update|add)\()", cell.source
    )
    bound = mentions.bound(cell.source).union(changed)
    return bool(bound & names) or mentions.binds_unseen_names(cell.source)
