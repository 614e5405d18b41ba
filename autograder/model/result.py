"""What a grading run finds: about one submission, and about one student."""

import math
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from autograder.model.by_hand import HandResult
from autograder.model.key import Key
from autograder.model.limits import remedy_for
from autograder.model.show import listing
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
    student_id: str = ""  # As the notebook gives it.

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
        verdicts = {n: Verdict(n, key.question(n).points, status, advice=advice) for n in names}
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
    """A change by hand to an exercise's mark, or to the total if `exercise` is empty."""

    exercise: str
    points: float
    comment: str
    # The mark itself, which no points are added to.
    set: float | None = None


@dataclass(frozen=True)
class Heading:
    """What every page of one run says about it. Without a `site`, nothing links to the lessons."""

    title: str
    graded_on: datetime
    site: str = ""


@dataclass(frozen=True)
class Reason:
    """Why a person should look at an exercise, or at the whole work if `exercise` is empty."""

    text: str
    exercise: str = ""
    # Whether the grader's machine, limits or guesses may have cost a mark.
    is_ours: bool = False
    # With no `exercise`, the only questions that it bears on.
    covers: Sequence[str] = ()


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
    extra_credit: bool = False
    # For each question that is marked by hand, if the student answered it.
    by_hand: dict[str, HandResult] = field(default_factory=dict)
    # Whether there is a total even while answers wait for a marker.
    marks_so_far: bool = False
    # For each question where the same work had another mark, what the student is told of it.
    marked_again: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.marked = self.marked.rounded()

    @property
    def left_behind(self) -> list[str]:
        """The graded answers that an earlier upload had and the graded one lacks."""
        verdicts = self.marked.verdicts
        return [n for n in verdicts if n in self.student.left_behind and not verdicts[n]]

    @property
    def still_lacking(self) -> str:
        """Those of them whose mark the instructor has not settled, in words."""
        settled = {change.exercise for change in self.adjustments if change.set is not None}
        return self._in_words([n for n in self.left_behind if not settled & {n, ""}])

    def _in_words(self, lacking: Sequence[str]) -> str:
        verdicts = self.marked.verdicts
        return listing([f"part of {n}" if verdicts[n].typed else n for n in lacking])

    def adjustments_to(self, exercise: str) -> list[Adjustment]:
        return [change for change in self.adjustments if change.exercise == exercise]

    def _adjusted(self, exercise: str, mark: float, maximum: float) -> float:
        changes = self.adjustments_to(exercise)
        given = [change.set for change in changes if change.set is not None]
        mark = given[0] if given else mark + sum(change.points for change in changes)
        return round(max(mark if self.extra_credit else min(mark, maximum), 0), 2)

    def score(self, name: str) -> float | None:
        verdict = self.marked.verdicts[name]
        if verdict.status == Status.NOT_GRADED:
            changes = self.adjustments_to(name)
            # Points cannot be added to a mark that a marker has yet to give.
            if not any(change.set is not None or name not in self.by_hand for change in changes):
                return None
        return self._adjusted(name, verdict.score, verdict.points)

    @property
    def waiting(self) -> list[str]:
        """The questions whose answers wait for a marker."""
        if not self.by_hand or any(change.set is not None for change in self.adjustments_to("")):
            return []
        return [n for n in self.marked.verdicts if n in self.by_hand and self.score(n) is None]

    def adjustment_lines(self, exercise: str) -> list[str]:
        """What the instructor did to an exercise or the total, and what really came of it."""
        changes = self.adjustments_to(exercise)
        if exercise:
            verdict = self.marked.verdicts[exercise]
            before, after, maximum = verdict.score, self.score(exercise), verdict.points
        else:
            before, after, maximum = self.earned - self.penalty, self.total, self.maximum
        given = [change.set for change in changes if change.set is not None]
        asked = given[0] if given else before + sum(change.points for change in changes)
        is_capped = after is not None and abs(asked - after) > 0.005
        lines = []
        for change in changes:
            what = "Adjusted by your instructor"
            if change.set is not None:
                what = f"Set to {change.set if after is None else after:g} by your instructor"
            elif change.points and not given:
                real = round((after or 0) - before, 2) + 0 if is_capped else change.points
                what += f", {real if len(changes) == 1 else change.points:+g}"
            lines.append(f"{what}: {change.comment}".removesuffix(": "))
        if is_capped and not given:
            limit = f"above {maximum:g}" if asked > maximum else "below 0"
            lines.append(f"A mark cannot go {limit}, so this one is {after:g}.")
        return lines

    def message(self, name: str) -> str:
        verdict = self.marked.verdicts[name]
        lines = self.by_hand[name].lines() if name in self.by_hand else []
        lines += [self.marked_again[name]] if name in self.marked_again else []
        if not (lines := lines + self.adjustment_lines(name)):
            return verdict.text()
        return "\n  ".join([self.shown(name).text(), *lines])

    def shown(self, name: str) -> Verdict:
        """The verdict, with the mark that the exercise ends up with."""
        verdict, score = self.marked.verdicts[name], self.score(name)
        was_graded = verdict.status != Status.NOT_GRADED
        if score is None or (score == verdict.score and was_graded) or not verdict.points:
            return verdict
        credit, notes = score / verdict.points, verdict.notes
        status = Status.CORRECT if credit >= 1 else Status.PARTIAL if credit else Status.WRONG
        if was_graded:
            who = "marker" if name in self.by_hand else "grader"
            notes = [*notes, f"The {who} gave this {verdict.score:g}."]
        advice = "" if credit and verdict.status == Status.NOT_ATTEMPTED else verdict.advice
        return replace(verdict, status=status, credit=credit, advice=advice, notes=notes)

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
        is_set = any(change.set is not None for change in self.adjustments_to(""))
        needed = [n for n in self.marked.verdicts if not (self.marks_so_far and n in self.by_hand)]
        if not is_set and any(self.score(name) is None for name in needed):
            return None
        return self._adjusted("", self.earned - self.penalty, self.maximum)

    @property
    def status(self) -> str:
        if waiting := ", ".join(self.waiting):
            return f"{'marks so far, without' if self.marks_so_far else 'to be marked'}: {waiting}"
        return (
            f"{self.marked.state}: {self.marked.cause}" if self.marked.cause else self.marked.state
        )

    @property
    def reasons(self) -> list[Reason]:
        """What a person should look at in the work and its marks."""
        marked, verdicts = self.marked, self.marked.verdicts.values()
        reasons = []
        if marked.state in (UNREADABLE, NOT_GRADED):
            is_ours = marked.state == NOT_GRADED or "limit" in marked.cause
            reasons.append(Reason(self.status, is_ours=is_ours))
        reasons += [Reason(text, is_ours="limit" in text) for text in marked.unreadable_files]
        reasons += [Reason(doubt, is_ours=True) for doubt in marked.doubts]
        reasons += [Reason(doubt, v.name, is_ours=True) for v in verdicts for doubt in v.doubts]
        reasons += [
            Reason(f"{v.name} {v.flag}", v.name, is_ours=bool(remedy_for(v.flag)))
            for v in verdicts
            if v.flag
        ]
        if marked.state == GRADED and {v.status for v in verdicts} == {Status.NOT_ATTEMPTED}:
            reasons.append(Reason("no exercise was attempted; it may be the wrong file"))
        if lacking := self.left_behind:
            text = (
                f"the latest upload lacks {self._in_words(lacking)}, which an earlier one had "
                f"(to count that too, add --count-earlier {shlex.quote(self.student.id)})"
            )
            reasons.append(Reason(text, is_ours=True, covers=lacking))
        return reasons

    @property
    def attention(self) -> list[str]:
        """Why a person should look at this student's result, whether or not one has."""
        return [*dict.fromkeys(reason.text for reason in self.reasons), *self.student.concerns]
