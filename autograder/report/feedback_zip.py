"""`feedback.zip`, named so that Canvas or Moodle hands each page to its owner and nobody else."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.model.key import Key
from autograder.model.result import Adjustment, Heading, Row
from autograder.model.student import CANVAS, MOODLE, Student
from autograder.report.pages import feedback_page


def feedback_zip(
    rows: Sequence[Row], folder: Path, heading: Heading, key: Key | None = None
) -> bytes:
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
                archive.writestr(name, feedback_page(_shared_row(team), heading, key))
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
    student = Student(first.student.group, left_behind=first.student.left_behind)
    notes = [note for note in first.notes if all(note in row.notes for row in team)]
    notes.append("This page is for the whole team. Your own mark, in the gradebook, may differ.")
    return replace(first, student=student, adjustments=_shared_adjustments(team), notes=notes)


def _shared_adjustments(team: Sequence[Row]) -> list[Adjustment]:
    """The changes that every member got. A comment is kept only if they all got that too."""
    common = Counter(replace(change, comment="") for change in team[0].adjustments)
    for row in team[1:]:
        common &= Counter(replace(change, comment="") for change in row.adjustments)

    def is_shared(change: Adjustment) -> bool:
        return all(change in row.adjustments for row in team)

    shared = []
    for change in sorted(team[0].adjustments, key=is_shared, reverse=True):
        if common[bare := replace(change, comment="")]:
            common[bare] -= 1
            shared.append(change if is_shared(change) else bare)
    return shared
