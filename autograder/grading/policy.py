"""The instructor's exceptions: lateness, extensions and adjustments. None reruns any code."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from autograder.intake.dates import read_time
from autograder.intake.roster import ID_COLUMNS, clean_id
from autograder.intake.tables import Table, plain, read_number, read_table
from autograder.model.errors import unknown
from autograder.model.result import Adjustment, Marked, Row
from autograder.model.student import Student

_WHO = ("student", *ID_COLUMNS)
_NEW_DATE, _DAYS = ("due", "duedate", "newduedate", "until", "deadline"), ("days", "extradays")


@dataclass
class Policy:
    """`daily_penalty` is the percentage of the mark lost for each day late, or part of one."""

    due: datetime | None = None
    daily_penalty: float = 0
    extensions: dict[str, datetime] = field(default_factory=dict)
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)

    def row(self, student: Student, marked: Marked, page: str) -> Row:
        days = self._days_late(student)
        share = min(days * self.daily_penalty / 100, 1)
        return Row(student, marked, page, self.adjustments.get(student.id, []), days, share)

    def _deadline(self, student: Student) -> datetime | None:
        """The instructor's file has the last word, over an extension granted on the platform."""
        if own := self.extensions.get(student.id):
            if student.extension and own < student.extension:
                student.concerns.append(
                    f"has an extension until {student.extension:%Y-%m-%d %H:%M} on the platform, "
                    "but the earlier one in --extensions counts"
                )
            return own
        return max(self.due, student.extension or self.due) if self.due else None

    def _days_late(self, student: Student) -> int:
        due = self._deadline(student)
        if due and student.submitted:
            # Work stamped 23:59:30 meets a deadline of 23:59.
            late_by = student.submitted.replace(second=0, microsecond=0) - due
            return max(math.ceil(late_by / timedelta(days=1)), 0)
        if student.marked_late and self.daily_penalty:
            extended = student.id in self.extensions
            outcome = (
                "has an extension, so loses nothing" if extended else "is counted as one day late"
            )
            student.concerns.append(f"is marked late with no time given, and {outcome}")
            return int(not extended)
        return int(student.marked_late and student.id not in self.extensions)


def read_extensions(path: Path, students: Sequence[Student], due: datetime) -> dict[str, datetime]:
    table = read_table(path, (*_WHO, *_NEW_DATE, *_DAYS), "the columns student and due")
    find, extensions = _Finder(table, students), {}
    for row in table.body:
        if (student := find(row)) in extensions:
            raise table.error(row, f"{student} already has an extension")
        if date := table.value(row, _NEW_DATE):
            extensions[student] = table.convert(row, date, read_time)
        elif days := table.value(row, _DAYS):
            extensions[student] = due + timedelta(min(table.convert(row, days, read_number), 9999))
        else:
            raise table.error(
                row, "give a date in a column called due, or a number in one called days"
            )
    return extensions


def read_adjustments(
    path: Path, students: Sequence[Student], exercises: Sequence[str]
) -> dict[str, list[Adjustment]]:
    wanted = "the columns student, exercise, points and comment"
    table = read_table(path, (*_WHO, "exercise", "points", "comment"), wanted)
    if not (table.columns(_WHO) and table.columns(["exercise"]) and table.columns(["points"])):
        raise table.error(table.header_row, f"it needs {wanted}")
    names = {plain(name): name for name in exercises} | {"": "", "total": ""}
    find, adjustments = _Finder(table, students), defaultdict(list)
    for row in table.body:
        exercise = table.value(row, ["exercise"])
        if plain(exercise) not in names:
            raise table.error(row, str(unknown("graded exercise", exercise, exercises)).rstrip("."))
        points = table.convert(row, table.value(row, ["points"]) or "0", read_number)
        comment = table.value(row, ["comment", "comments"])
        adjustments[find(row)].append(Adjustment(names[plain(exercise)], points, comment))
    return adjustments


class _Finder:
    """Find the student whom a row names, by any of their ids."""

    def __init__(self, table: Table, students: Sequence[Student]) -> None:
        self.table, self.exact = table, {student.id for student in students}
        self.index: dict[str, set[str]] = defaultdict(set)
        for student in students:
            for key in (student.id, *student.aliases):
                self.index[key.casefold().lstrip("0")].add(student.id)

    def __call__(self, row: int) -> str:
        who = clean_id(self.table.value(row, _WHO))
        found = {who} if who in self.exact else self.index.get(who.casefold().lstrip("0"), set())
        if len(found) != 1:
            problem = "fits several students" if found else "is not a student in this run"
            raise self.table.error(
                row, f"{who!r} {problem}. Use the id in grades.csv; --roster adds absent students"
            )
        return next(iter(found))
