"""The result of one exercise."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from autograder.model import wording
from autograder.model.advice import Advice


class Status(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    WRONG = "wrong"
    ERROR = "error"
    NOT_ATTEMPTED = "not attempted"
    NOT_GRADED = "not graded"
    # All that `check` can say of an answer to a problem that is for credit.
    WELL_FORMED = "well formed"
    NOT_READY = "not ready to hand in"


class Excerpt(NamedTuple):
    """Lines of a student's code, with the place and the number that a message would cite."""

    place: str
    first_line: int
    lines: list[str]


@dataclass(repr=False)
class Verdict:
    """True when the answer is right. In the prose fields, backticks mark code."""

    name: str
    points: float
    status: str
    credit: float = 0
    evidence: list[str] = field(default_factory=list)  # The failing call, and what it did.
    advice: str = ""
    section: str = ""
    link: str = ""
    notes: list[str] = field(default_factory=list)
    unexplained: bool = False  # Wrong, and the advice describes it without naming every cause.
    # What reading the code added: sentences, the [place, line] of each, and a table with its call.
    pointers: list[str] = field(default_factory=list)
    marked_lines: list[list[Any]] = field(default_factory=list)
    traced_call: str = ""
    trace: list[list[str]] = field(default_factory=list)
    # For the instructor.
    mistake: str = ""
    behaviour: str = ""  # Equal for answers that did the same on every case.
    flag: str = ""
    # Why the grader itself may be the cause of a lost mark, each with its remedy.
    doubts: list[str] = field(default_factory=list)
    missing_libraries: list[str] = field(default_factory=list)
    follow_through: list[str] = field(default_factory=list)
    helpers: list[str] = field(default_factory=list)
    file: str = ""
    code: str = ""
    # For each piece of `code`: [place, first line, number of lines]. A blank line parts them.
    spans: list[list[Any]] = field(default_factory=list)
    # For a problem: the index of the variant, and what was read as each part's answer.
    variant: int | None = None
    typed: dict[str, str] = field(default_factory=dict)
    # For a question that is marked by hand: the fields of the `WrittenAnswer` that was found.
    # For an answer to a practice variant: its number, the value, and the codes that were shown.
    answer: dict[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.status in (Status.CORRECT, Status.WELL_FORMED)

    @property
    def is_marked_later(self) -> bool:
        return self.status in (Status.NOT_GRADED, Status.WELL_FORMED, Status.NOT_READY)

    @property
    def score(self) -> float:
        return round(self.points * self.credit, 2)

    @property
    def symbol(self) -> str:
        waiting = self.status in (Status.NOT_ATTEMPTED, Status.NOT_GRADED, Status.WELL_FORMED)
        return "○" if waiting else "✓" if self else "✗"

    @property
    def mark(self) -> str:
        if self.is_marked_later:
            return self.status
        state = f"   {self.status}" if self.status == Status.NOT_ATTEMPTED else ""
        return f"{self.score:g} / {self.points:g}{state}"

    def take(self, advice: Advice) -> None:
        self.pointers, self.traced_call = advice.sentences(self.advice), advice.traced_call
        self.trace = advice.trace
        self.marked_lines = [[ld.place, n] for ld in advice.leads for n in (ld.line, *ld.also)]

    def excerpts(self) -> list[Excerpt]:
        lines, start, excerpts = self.code.split("\n"), 0, []
        for place, first_line, length in self.spans:
            excerpts.append(Excerpt(place, first_line, lines[start : start + length]))
            start += length + 1
        return excerpts

    def url(self, site: str | None = None) -> str:
        return wording.lesson_url(self.link, site)

    def text(self, width: int | None = None) -> str:
        """With a `width`, prose is wrapped for a terminal."""
        return wording.as_text(self, width)

    def html(self, site: str | None = None) -> str:
        return wording.as_html(self, site)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{self.name}: {self.mark}>"

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's last value, since `check` has displayed it already."""
