"""What a grading run finds: about one submission, and about one student."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from autograder.model.key import Key
from autograder.model.student import Student
from autograder.model.verdict import Status, Verdict

GRADED, UNREADABLE, NO_SUBMISSION, NOT_GRADED = (
    "graded",
    "unreadable",
    "no submission",
    "not graded",
)


@dataclass
class Marked:
    """What follows from a submission's files and the key alone, and so can be kept between runs."""

    verdicts: dict[str, Verdict]
    state: str = GRADED
    cause: str = ""
    unreadable_files: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    # Why student code ran without confinement, if it did.
    unconfined: str = ""
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def without_work(cls, key: Key, names: Sequence[str], state: str, cause: str = "") -> "Marked":
        status, advice = {
            UNREADABLE: (Status.ERROR, f"Your work could not be read: {cause}."),
            NO_SUBMISSION: (Status.NOT_ATTEMPTED, "Nothing was handed in."),
            NOT_GRADED: (
                Status.NOT_GRADED,
                f"The grader failed, through no fault of yours: {cause}.",
            ),
        }[state]
        verdicts = {name: Verdict(name, key[name].points, status, advice=advice) for name in names}
        return cls(verdicts, state, cause)


@dataclass(frozen=True)
class Adjustment:
    """Points that the instructor adds to an exercise, or to the total if `exercise` is empty."""

    exercise: str
    points: float
    comment: str


@dataclass
class Row:
    """A student's final marks. A score of None means not graded."""

    student: Student
    marked: Marked
    page: str
    adjustments: list[Adjustment] = field(default_factory=list)
    days_late: int = 0
    penalty_share: float = 0

    def adjustments_to(self, exercise: str) -> list[Adjustment]:
        return [change for change in self.adjustments if change.exercise == exercise]

    def score(self, name: str) -> float | None:
        verdict, changes = self.marked.verdicts[name], self.adjustments_to(name)
        if verdict.status == Status.NOT_GRADED and not changes:
            return None
        score = verdict.score + sum(change.points for change in changes)
        return round(min(max(score, 0), verdict.points), 2)

    def message(self, name: str) -> str:
        changes = [
            f"\n  Adjusted by your instructor, {change.points:+g}: {change.comment}".rstrip(": ")
            for change in self.adjustments_to(name)
        ]
        return self.marked.verdicts[name].text() + "".join(changes)

    @cached_property
    def maximum(self) -> float:
        return round(sum(verdict.points for verdict in self.marked.verdicts.values()), 2)

    @cached_property
    def earned(self) -> float:
        return round(sum(self.score(name) or 0 for name in self.marked.verdicts), 2)

    @property
    def penalty(self) -> float:
        return round(self.earned * self.penalty_share, 2)

    @cached_property
    def total(self) -> float | None:
        if any(self.score(name) is None for name in self.marked.verdicts):
            return None
        extra = sum(change.points for change in self.adjustments_to(""))
        return round(min(max(self.earned - self.penalty + extra, 0), self.maximum), 2)

    @property
    def status(self) -> str:
        return (
            f"{self.marked.state}: {self.marked.cause}" if self.marked.cause else self.marked.state
        )

    @property
    def attention(self) -> list[str]:
        """Why a person should look at this student's result."""
        verdicts = self.marked.verdicts.values()
        reasons = [self.status] if self.marked.state in (UNREADABLE, NOT_GRADED) else []
        reasons += self.marked.unreadable_files + self.marked.doubts
        reasons += dict.fromkeys(doubt for verdict in verdicts for doubt in verdict.doubts)
        reasons += [f"{verdict.name} {verdict.flag}" for verdict in verdicts if verdict.flag]
        if self.marked.state == GRADED and all(v.status == Status.NOT_ATTEMPTED for v in verdicts):
            reasons.append("no exercise was attempted; it may be the wrong file")
        return reasons + self.student.concerns
