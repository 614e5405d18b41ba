"""`grades.csv` and `results.json`."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

from autograder.model.result import Row

FORMAT = 1
_AFTER_THE_EXERCISES = (
    "total", "max", "status", "name", "days_late", "late_penalty", "attention",
    "submitted", "section",
)  # fmt: skip


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    return (
        "'" + cell
        if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
        else cell
    )


def as_number(number: float | None) -> str:
    return "" if number is None else f"{number:.2f}".rstrip("0").rstrip(".")


def grades_csv(rows: Sequence[Row], exercises: Sequence[str]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *exercises, *_AFTER_THE_EXERCISES])
    for row in rows:
        student = row.student
        writer.writerow(
            [
                as_text(student.id),
                *map(as_number, [*map(row.score, exercises), row.total, row.maximum]),
                as_text(row.status),
                as_text(student.name),
                row.days_late,
                as_number(row.penalty),
                as_text("; ".join(row.attention)),
                student.submitted.isoformat(" ", "seconds") if student.submitted else "",
                as_text(student.section),
            ]
        )
    return text.getvalue()


def results_json(rows: Sequence[Row], run: Mapping[str, Any]) -> str:
    """A line for each student, so that the file can be searched and compared."""
    head = json.dumps({"format": FORMAT, **run}).removesuffix("}")
    students = ",\n".join(json.dumps(_student(row)) for row in rows)
    return f'{head}, "students": [\n{students}\n]}}\n'


def _student(row: Row) -> dict[str, Any]:
    student = row.student
    return {
        "id": student.id,
        "name": student.name,
        "status": row.status,
        "total": row.total,
        "max": row.maximum,
        "submitted": student.submitted.isoformat() if student.submitted else None,
        "days_late": row.days_late,
        "late_penalty": row.penalty,
        "adjustments": [vars(change) for change in row.adjustments],
        "attention": row.attention,
        "failed": row.marked.failed,
        "skipped": row.marked.skipped,
        "feedback": f"feedback/{row.page}",
        "exercises": {
            name: {
                "score": row.score(name),
                "max": verdict.points,
                "status": verdict.status,
                "message": row.message(name),
                "mistake": verdict.mistake,
                "follow_through": verdict.follow_through,
                "file": verdict.file,
            }
            for name, verdict in row.marked.verdicts.items()
        },
        "section": student.section,
    }
