"""`feedback.zip`, named so that Canvas or Moodle hands each page to its owner and nobody else."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.model.result import Row
from autograder.model.student import CANVAS, MOODLE, Student
from autograder.report.pages import feedback_page


def feedback_zip(rows: Sequence[Row], folder: Path, site: str) -> bytes:
    """`folder` holds the page of each row."""
    readers: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        readers[_name_on_platform(row.student) or row.page].append(row)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, team in readers.items():
            if len(team) == 1:
                archive.write(folder / team[0].page, name)
            else:
                archive.writestr(name, feedback_page(_shared_row(team), site))
    return data.getvalue()


def _name_on_platform(student: Student) -> str:
    """Only the download's own number is safe: Moodle would take a member's for another team's."""
    if not student.download_id.isdigit():
        return ""
    # Both platforms split the name at underscores, and take a part that is all digits for an id.
    owner = re.sub(r"[^\w '-]|_", " ", student.group or student.name).strip()
    if student.platform == MOODLE:
        owner = owner or "Participant"
        return f"{owner}_{student.download_id}_assignsubmission_file_/feedback.html"
    if student.platform == CANVAS and student.attachment:
        owner = re.sub(r"[\W\d]", "", owner).lower() or "student"
        return f"{owner}_{student.download_id}_{student.attachment}_feedback.html"
    return ""


def _shared_row(team: Sequence[Row]) -> Row:
    """Every member gets this page, so it holds nothing that concerns only some of them."""
    first = min(team, key=lambda row: row.days_late)
    shared = [a for a in first.adjustments if all(a in row.adjustments for row in team)]
    student = Student(first.student.group, left_behind=first.student.left_behind)
    note = "This page is for the whole team. Your own mark, in the gradebook, may differ."
    return replace(first, student=student, adjustments=shared, notes=[*first.notes, note])
