"""What a grading run finds: about one submission, and about one student."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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

    def rounded(self) -> "Marked":
        """With points and scores in hundredths, which add up to what the exact ones do."""
        verdicts = self.verdicts.values()
        maxima = round_together([verdict.points for verdict in verdicts])
        scores = round_together([v.credit * most for v, most in zip(verdicts, maxima, strict=True)])
        rounded = dict(self.verdicts)
        for (name, verdict), most, score in zip(self.verdicts.items(), maxima, scores, strict=True):
            if (most, score) != (verdict.points, verdict.points * verdict.credit):
                rounded[name] = replace(verdict, points=most, credit=score / most if most else 0)
        return replace(self, verdicts=rounded)


def round_together(parts: Sequence[float]) -> list[float]:
    """To hundredths, keeping the sum: three thirds are 0.34, 0.33 and 0.33."""
    exact = [round(100 * part, 6) for part in parts]
    whole = [math.floor(part) for part in exact]
    spare = round(100 * round(math.fsum(parts), 2)) - sum(whole)
    for index in sorted(range(len(parts)), key=lambda i: round(whole[i] - exact[i], 6))[:spare]:
        whole[index] += 1
    # A part that needs no rounding stays as it is, so that 2 points do not become 2.0.
    return [part if part == n / 100 else n / 100 for part, n in zip(parts, whole, strict=True)]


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
    # What the student is told about their work as a whole.
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.marked = self.marked.rounded()

    @property
    def left_behind(self) -> str:
        """The graded answers that an earlier upload had and the graded one lacks, as a list."""
        verdicts = self.marked.verdicts
        return ", ".join(n for n in verdicts if n in self.student.left_behind and not verdicts[n])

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
        if self.left_behind:
            reasons.append(f"the latest upload lacks {self.left_behind}, which an earlier one had")
        return reasons + self.student.concerns
