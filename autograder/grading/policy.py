"""The instructor's exceptions: lateness, extensions and adjustments. None reruns any code."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from autograder.intake.dates import read_time
from autograder.intake.roster import ID_COLUMNS, clean_id
from autograder.intake.tables import Table, read_number, read_table
from autograder.model.result import Adjustment, Marked, Row
from autograder.model.student import Student

WHO = ("student", *ID_COLUMNS)
_NEW_DATE, _DAYS = ("due", "duedate", "newduedate", "until", "deadline"), ("days", "extradays")


@dataclass
class Policy:
    """`daily_penalty` is the percentage of the mark lost for each day late, or part of one."""

    due: datetime | None = None
    daily_penalty: float = 0
    extensions: dict[str, datetime] = field(default_factory=dict)
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)
    extra_credit: bool = False
    marks_so_far: bool = False
    # Days late and the share lost, where the deadline that they came from is not known.
    earlier_penalties: dict[str, list[float]] = field(default_factory=dict)

    def row(self, student: Student, marked: Marked, page: str) -> Row:
        days = self._days_late(student)
        share = min(days * self.daily_penalty / 100, 1)
        if earlier := self.earlier_penalties.get(student.id):
            days, share = int(earlier[0]), earlier[1]
        changes = self.adjustments.get(student.id, [])
        row = Row(student, marked, page, changes, days, share)
        row.extra_credit, row.marks_so_far = self.extra_credit, self.marks_so_far
        return row

    def lateness_of(self, student: Student) -> dict[str, object]:
        """All that a student's penalty follows from, as plain data."""
        extension = self.extensions.get(student.id, student.extension)
        return {
            "submitted": student.submitted.timestamp()
            if student.submitted
            else student.marked_late,
            "extension": extension and extension.timestamp(),
            "due": self.due and self.due.timestamp(),
            "daily_penalty": self.daily_penalty,
        }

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
    table = read_table(path, (*WHO, *_NEW_DATE, *_DAYS), "the columns student and due")
    find, extensions = StudentFinder(table, students), {}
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


class StudentFinder:
    """Find the student whom a row names, by any of their ids."""

    def __init__(self, table: Table, students: Sequence[Student]) -> None:
        self.table, self.exact = table, {student.id for student in students}
        self.index: dict[str, set[str]] = defaultdict(set)
        for student in students:
            for key in (student.id, *student.aliases):
                self.index[key.casefold().lstrip("0")].add(student.id)

    def __call__(self, row: int) -> str:
        who = clean_id(self.table.value(row, WHO))
        found = {who} if who in self.exact else self.index.get(who.casefold().lstrip("0"), set())
        if len(found) != 1:
            problem = "fits several students" if found else "is not a student in this run"
            remedy = "Use the id in grades.csv, or delete the row; --roster adds absent students"
            raise self.table.error(row, f"{who!r} {problem}. {remedy}")
        return next(iter(found))
