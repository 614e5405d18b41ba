"""Who needs a look: the one list that the class report and the terminal both show."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from autograder.model.result import GRADED, Adjustment, Reason, Row
from autograder.report.sheets import as_number

VERY_LOW = 0.2  # Of the maximum.
# An adjustment that most of a class of this size got is a curve, and deals with nobody's case.
SMALLEST_CURVE = 5


@dataclass(frozen=True)
class Look:
    row: Row
    reasons: list[str]
    # No mark, a zero, a marker's flag, or a loss that may be the grader's. A list that is cut
    # short keeps these.
    is_urgent: bool = False

    @property
    def mark(self) -> str:
        if self.row.total is None:
            return "no total yet" if self.row.waiting else "no mark"
        return f"{as_number(self.row.total)} / {as_number(self.row.maximum)}"

    def __str__(self) -> str:
        return f"{self.row.student.id} ({self.mark}): {'; '.join(self.reasons)}"


def needs_a_look(rows: Sequence[Row]) -> list[Look]:
    """Those with no mark first, and then the lowest. What an adjustment dealt with is left out."""
    looks, curves = [], _curves(rows)
    for row in rows:
        reasons = [r for r in _reasons(row) if not _is_dealt_with(r, row, curves)]
        if texts := [*_merged(reasons), *row.student.concerns]:
            is_urgent = any(reason.is_ours or not (row.total or row.waiting) for reason in reasons)
            is_flagged = any(reason.exercise in row.by_hand for reason in reasons)
            looks.append(Look(row, texts, is_urgent or is_flagged))

    def worst_first(look: Look) -> tuple[bool, float, bool, str]:
        total = look.row.total
        return total is not None, total or 0, not look.is_urgent, look.row.student.id

    return sorted(looks, key=worst_first)


def dealt_with(rows: Sequence[Row]) -> list[Look]:
    """What `needs_a_look` leaves out."""
    curves = _curves(rows)
    return [
        Look(row, _merged(reasons))
        for row in rows
        if (reasons := [r for r in _reasons(row) if _is_dealt_with(r, row, curves)])
    ]


def _reasons(row: Row) -> list[Reason]:
    reasons = row.reasons
    if row.marked.state == GRADED and row.total is not None and not (reasons or row.waiting):
        if row.earned <= VERY_LOW * row.maximum and row.total <= VERY_LOW * row.maximum:
            return [Reason("has a very low mark")]
        if row.total <= VERY_LOW * row.maximum and row.penalty:
            return [Reason(f"has a very low mark, after a late penalty of {row.penalty:g}")]
    return reasons


def _curves(rows: Sequence[Row]) -> set[Adjustment]:
    given = Counter(change for row in rows for change in set(row.adjustments))
    return {change for change, n in given.items() if n >= SMALLEST_CURVE and 2 * n > len(rows)}


def _is_dealt_with(reason: Reason, row: Row, curves: Collection[Adjustment]) -> bool:
    if not row.adjustments or (row.total is None and not row.waiting):
        return False
    if reason.is_ours:
        # Rule out a loss by the grader only where the grader no longer decides the mark.
        given = {change.exercise for change in row.adjustments if change.set is not None}
        names = [reason.exercise] if reason.exercise else reason.covers or row.marked.verdicts
        return "" in given or all(name in given or _was_made_whole(name, row) for name in names)
    adjusted = {change.exercise for change in row.adjustments if change not in curves}
    return bool(adjusted & {"", reason.exercise} if reason.exercise else adjusted)


def _was_made_whole(name: str, row: Row) -> bool:
    verdict = row.marked.verdicts[name]
    return bool(row.adjustments_to(name)) and (row.score(name) or 0) >= verdict.points


def _merged(reasons: Sequence[Reason]) -> list[str]:
    """What befell several exercises is said once."""
    exercises: dict[str, list[str]] = defaultdict(list)
    for reason in reasons:
        names = exercises[reason.text.removeprefix(f"{reason.exercise} ")]
        if reason.exercise:
            names.append(reason.exercise)
    return [f"{', '.join(names)}: {text}" if names else text for text, names in exercises.items()]
