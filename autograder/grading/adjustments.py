"""Read the marks that people have changed by hand, from any number of files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from autograder.grading.policy import WHO, StudentFinder
from autograder.intake.tables import Table, plain, read_number, read_table
from autograder.model.errors import InputError, unknown
from autograder.model.result import Adjustment
from autograder.model.student import Student

_COLUMNS = "the columns student, exercise, points (or set) and comment"


def read_adjustments(
    paths: Sequence[Path], students: Sequence[Student], exercises: Sequence[str]
) -> dict[str, list[Adjustment]]:
    """The order of files and rows never changes a mark: whatever it could decide is refused."""
    places: dict[str, dict[Adjustment, str]] = defaultdict(dict)
    by_id = {student.id: student for student in students}
    for path in paths:
        for who, change, place in _rows(path, students, exercises):
            mark = f"{who}'s {change.exercise or 'total'}"
            for other, other_place in places[who].items():
                both = f"{other_place} and {place}"
                if other == change:
                    raise _clash(f"{both} are the same adjustment to {mark}. Delete one", paths)
                if other.exercise != change.exercise:
                    continue
                if None not in (other.set, change.set) and other.set != change.set:
                    raise _clash(f"{both} set {mark} to {other.set:g} and to {change.set:g}", paths)
                if (other.set is None) != (change.set is None) and (other.points or change.points):
                    by_id[who].concerns.append(
                        f"has a mark both set and added to, in {both}: the one that is set counts"
                    )
            places[who][change] = place
    return {who: list(changes) for who, changes in places.items()}


def _clash(problem: str, paths: Sequence[Path]) -> InputError:
    advice = " If one file replaces another, add --forget adjustments and name those to keep."
    return InputError(f"{problem}.{advice if len(paths) > 1 else ''}")


def _rows(
    path: Path, students: Sequence[Student], exercises: Sequence[str]
) -> Iterator[tuple[str, Adjustment, str]]:
    table = read_table(path, (*WHO, "exercise", "points", "set", "comment"), _COLUMNS)
    if not all(table.columns(titles) for titles in (WHO, ["exercise"], ["points", "set"])):
        raise table.error(table.header_row, f"it needs {_COLUMNS}")
    names = {plain(name): name for name in exercises} | {"": "", "total": ""}
    find = StudentFinder(table, students)
    for row in table.body:
        exercise = table.value(row, ["exercise"])
        if plain(exercise) not in names:
            raise table.error(row, str(unknown("graded exercise", exercise, exercises)).rstrip("."))
        points, given = _number(table, row, "points"), _number(table, row, "set")
        if points and given is not None:
            raise table.error(row, "fill in points or set, but not both")
        if given is not None and given < 0:
            raise table.error(row, "a mark cannot be set below 0. To take some off, use points")
        comment = table.value(row, ["comment", "comments"])
        change = Adjustment(names[plain(exercise)], points or 0.0, comment, given)
        yield find(row), change, table.place(row)


def _number(table: Table, row: int, column: str) -> float | None:
    text = table.value(row, [column])
    return table.convert(row, text, read_number) if text else None
