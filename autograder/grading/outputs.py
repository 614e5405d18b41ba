"""What a grading run gives the instructor: the sheets, the report and the gradebook."""

import hashlib
import itertools
import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.grading.job import Job
from autograder.grading.key_check import OutdatedKey
from autograder.grading.record.folder import RECORD, Record
from autograder.model.result import Heading, Row
from autograder.model.show import count, listing
from autograder.model.student import PLAIN
from autograder.report import pages, sheets
from autograder.report.feedback_zip import feedback_zip
from autograder.report.gradebook import Gradebook


@dataclass
class GradedClass:
    rows: list[Row] = field(default_factory=list)
    # How many submissions were known from an earlier run, and so were not run.
    unchanged: int = 0
    notices: list[str] = field(default_factory=list)
    unmatched_files: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    gradebook: Gradebook | None = None
    # The students in the gradebook who have no total, and whose cells were left alone.
    unfilled: list[str] = field(default_factory=list)
    outdated_key: OutdatedKey | None = None
    # How the marks differ from the last run's, in words.
    changes: list[str] = field(default_factory=list)


@dataclass
class Outputs:
    record: Record
    graded: GradedClass
    heading: Heading
    overwrite_marks: bool
    remark: Callable[[str], None]

    def write(self, job: Job, folder: Path) -> None:
        graded, past, rows = self.graded, self.record.past, self.graded.rows
        graded.notices += _notices_about(rows)
        graded.unmatched_files = list(dict.fromkeys(itertools.chain(*past.downloads.values())))
        self._write_gradebook(folder)
        platforms = Counter(row.student.platform for row in rows if row.student.platform)
        warnings = [str(graded.outdated_key)] if graded.outdated_key else []
        run: dict[str, Any] = {
            "platform": max(platforms, key=platforms.__getitem__, default=PLAIN),
            "key": "secret" if job.key.secret else "practice",
            "confined": not any(row.marked.unconfined for row in rows),
            "limits": vars(job.limits),
            "notices": [*warnings, *graded.notices],
            "unmatched_files": graded.unmatched_files,
            "unmatched_students": graded.absent,
        }
        save(folder / "grades.csv", sheets.grades_csv(rows, list(job.key.questions)))
        self._keep_edited_sheet(folder / "grades.csv")
        save(folder / "results.json", sheets.results_json(rows, run))
        report = pages.class_report(rows, job.key, run, self.heading, graded.changes)
        save(folder / "report.html", report)
        packed = feedback_zip(rows, folder / "feedback", self.heading, job.key)
        (folder / "feedback.zip").write_bytes(packed)
        old_pages = self.record.out / "feedback"
        if old_pages.is_dir():  # It may hold the user's own files.
            ours = {*past.pages, *(row.page for row in rows)}
            shutil.copytree(
                old_pages, folder / "feedback", ignore=lambda *_: ours, dirs_exist_ok=True
            )
        past.pages = [row.page for row in rows]
        save(folder / RECORD, past.dumps())

    def _keep_edited_sheet(self, new: Path) -> None:
        old, past = self.record.out / "grades.csv", self.record.past
        if past.sheet and old.exists() and digest(old.read_bytes()) != past.sheet:
            (kept := self.record.unused_name("grades", ".csv")).parent.mkdir(exist_ok=True)
            shutil.copy(old, kept)
            self.remark(
                f"grades.csv had been edited, and edits there do not count. Your copy is {kept}. "
                "To change a mark, use --adjustments."
            )
        past.sheet = digest(new.read_bytes())

    def _write_gradebook(self, folder: Path) -> None:
        ours, stale = self.record.past.gradebook_marks, self.record.out / "gradebook.csv"
        if gradebook := self.graded.gradebook:
            filled = gradebook.fill(self.graded.rows, ours, self.overwrite_marks)
            (folder / "gradebook.csv").write_bytes(filled.data)
            self.graded.unfilled = filled.unfilled
            for student, marks in filled.written.items():
                known = ours.setdefault(student, [])
                known += [mark for mark in marks if mark not in known]
        elif stale.exists():
            (kept := self.record.unused_name("gradebook", ".csv")).parent.mkdir(exist_ok=True)
            shutil.copy(stale, kept)
            self.graded.notices.append(
                f"gradebook.csv was from an earlier run, and is now {kept}. "
                "For a new one, use --gradebook."
            )


def _notices_about(rows: list[Row]) -> Iterable[str]:
    if excuse := next(filter(None, (row.marked.unconfined for row in rows)), ""):
        yield f"Student code ran without confinement ({excuse}), so it could reach what is yours."
    if waiting := [row for row in rows if row.waiting]:
        answers = count(sum(len(row.waiting) for row in waiting), "answer")
        start = f"Waiting to be marked by hand: {answers} from {count(len(waiting), 'student')}."
        if waiting[0].marks_so_far:
            yield f"{start} These are the marks so far (--marks-so-far): each such answer adds 0."
        else:
            yield f"{start} Until then they have no total, unless you add --marks-so-far."
    verdicts = [verdict for row in rows for verdict in row.marked.verdicts.values()]
    if lacking := sorted({name for verdict in verdicts for name in verdict.missing_libraries}):
        yield (
            f"Marks were lost for want of {listing(lacking)}. Install any of these that students "
            "may use, and run this again."
        )


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def save(path: Path, text: str) -> None:
    path.write_bytes(text.encode("utf-8", "replace"))
