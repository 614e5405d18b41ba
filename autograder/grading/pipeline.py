"""Grade a class: from a download to marks, feedback pages and a report."""

import contextlib
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from autograder.author.course import load_course, read_sources
from autograder.author.keys import make_key
from autograder.grading.classroom import mark_class
from autograder.grading.job import Job
from autograder.grading.policy import Policy, read_adjustments, read_extensions
from autograder.grading.settings import Settings
from autograder.grading.state import Cache, Memory
from autograder.grading.workers import LocalWorkers, Workers
from autograder.intake.archives import without_suffix
from autograder.intake.copies import note_possible_copies
from autograder.intake.dates import read_time
from autograder.intake.download import load_files, open_download
from autograder.intake.platforms import sort_by_student
from autograder.intake.roster import enrol, read_people
from autograder.model.errors import InputError
from autograder.model.files import write_atomically
from autograder.model.key import Key, practice_key, read_key
from autograder.model.result import Row
from autograder.model.show import count, listing
from autograder.model.student import Student
from autograder.report import pages, sheets
from autograder.report.feedback_zip import feedback_zip
from autograder.report.gradebook import Gradebook
from autograder.run.launch import ForkServer
from autograder.submission.work import Work


@dataclass
class GradedClass:
    rows: list[Row] = field(default_factory=list)
    # How many submissions had to be run. The others were known from an earlier run.
    ran: int = 0
    notices: list[str] = field(default_factory=list)
    unmatched_files: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    gradebook: Gradebook | None = None


class Onlooker:
    """Is told how a run is going. This one does nothing about it."""

    def began(self, platform: str, submissions: int, students: int, exercises: int) -> None: ...

    def marked(self, row: Row) -> None: ...


def grade_class(settings: Settings, onlooker: Onlooker | None = None) -> GradedClass:
    """Mark every student and write every output. Raises InputError for what the user can mend."""
    return _Pipeline(settings, onlooker or Onlooker()).run()


class _Pipeline:
    """Every input is read before any code runs, so that a typo costs no waiting."""

    def __init__(self, settings: Settings, onlooker: Onlooker) -> None:
        self.settings, self.onlooker = settings, onlooker
        cores = len(psutil.Process().cpu_affinity()) if psutil.LINUX else os.cpu_count() or 1
        self.jobs = settings.jobs or cores
        self.memory = Memory(settings.out)
        self.graded = GradedClass()
        self.hidden = [str(path.resolve()) for path in (settings.submissions, *settings.own_files)]

    def run(self) -> GradedClass:
        settings, source = self.settings, self.settings.submissions.resolve()
        if settings.out.resolve() == source:
            raise InputError("--out must not be the folder of submissions.")
        with (
            open_download(settings.submissions, settings.own_files) as items,
            contextlib.closing(ForkServer(True, self.hidden)) as self.server,
        ):
            title = without_suffix(source.name) if source.is_file() else source.name
            download = sort_by_student(items, title, source.is_file(), settings.platform)
            if not download.students:
                raise InputError(f"There are no submissions in {settings.submissions}.")
            self.graded.unmatched_files = download.unmatched
            self._warm_up(download.students)
            students = self._enrolled(download.students)
            job = self._job()
            policy = self._policy(students, job.key)
            self.onlooker.began(
                download.platform, len(download.students), len(students), len(job.key.exercises)
            )
            self._mark(students, job, policy)
        self._write(job.key, download.platform)
        return self.graded

    def _warm_up(self, students: list[Student]) -> None:
        """Have the libraries of a first submission load while the key is drawn."""
        if not (self.settings.scheduler or (self.settings.out / ".state" / "verdicts").exists()):
            self.server.warm_up(Work(load_files(students[0].files or {})).imports())

    def _job(self) -> Job:
        settings, selection = self.settings, (self.settings.chapters, self.settings.exercises)
        folder = settings.solutions or (Path("solutions") if Path("solutions").is_dir() else None)
        course = load_course(folder) if folder else None
        if settings.key:
            key = read_key(settings.key).select(*selection)
            if course and not key.exercises.keys() <= course.exercises.keys():
                if settings.solutions:
                    raise InputError(f"{settings.key} has exercises that are not in {folder}.")
                folder = None
        elif course:
            key = make_key(course, course.select(*selection), self.memory.seed(), self.jobs)
        else:
            key = practice_key(Path.cwd()).select(*selection)
        if not key.secret:
            self.graded.notices.append(
                "This run used the practice key, and students can see those cases. "
                "For a secret key, use --solutions or --key."
            )
        if not folder:
            self.graded.notices.append(
                "There is no follow-through credit without the solutions (--solutions)."
            )
        confinement: Any = "required" if settings.require_confinement else "if possible"
        solutions = (str(folder.resolve()), read_sources(folder)) if folder else ("", {})
        key = key.with_points(settings.points)
        return Job(key, settings.limits, confinement, self.hidden, *solutions)

    def _enrolled(self, students: list[Student]) -> list[Student]:
        settings, read_times = self.settings, bool(self.settings.due)
        if settings.roster:
            students, self.graded.absent = enrol(
                students, read_people(settings.roster), False, read_times
            )
        if settings.gradebook:
            if settings.gradebook.resolve() == (self.settings.out / "gradebook.csv").resolve():
                raise InputError(
                    "--gradebook is the file that this run writes. Give the platform's export."
                )
            table = read_people(settings.gradebook)
            self.graded.gradebook = Gradebook.open(
                table, settings.gradebook_column, settings.gradebook_max
            )
            students, absent = enrol(students, table, True, read_times)
            self.graded.absent += absent
        self.graded.absent = list(dict.fromkeys(self.graded.absent))
        note_possible_copies(students)
        return sorted(students, key=lambda student: student.id)

    def _policy(self, students: list[Student], key: Key) -> Policy:
        settings, policy = self.settings, Policy(daily_penalty=self.settings.late_penalty)
        if settings.due:
            try:
                policy.due = read_time(settings.due)
            except ValueError as error:
                raise InputError(f"--due: {error}.") from None
            if unknown := sum(s.files is not None and not s.submitted for s in students):
                self.graded.notices.append(
                    f"No time of hand-in is known for {count(unknown, 'student')}, who count as "
                    "on time unless the platform marks them late. A roster can give times, in a "
                    "column called submitted."
                )
            if settings.extensions:
                policy.extensions = read_extensions(settings.extensions, students, policy.due)
        elif settings.extensions or settings.late_penalty:
            raise InputError("--late-penalty and --extensions need --due.")
        # Remembered, so that a regrade cannot lose them by leaving out a flag.
        if path := settings.adjustments or self.memory.values.get("adjustments"):
            if not settings.adjustments and not Path(path).exists():
                raise InputError(
                    f"The last run used {path}, which has gone. Name it again with --adjustments."
                )
            policy.adjustments = read_adjustments(Path(path), students, list(key.exercises))
            self.memory.remember("adjustments", str(Path(path).resolve()))
            self.graded.notices.append(f"Marks include the adjustments in {Path(path).name}.")
        return policy

    def _workers(self, job: Job, students: int) -> Workers:
        if self.settings.scheduler:
            from autograder.grading.cluster import DaskWorkers

            return DaskWorkers(job, self.settings.scheduler)
        return LocalWorkers(job, min(self.jobs, students), self.server)

    def _mark(self, students: list[Student], job: Job, policy: Policy) -> None:
        names, rows = pages.page_names(student.id for student in students), self.graded.rows
        with contextlib.closing(self._workers(job, len(students))) as workers:
            cache = Cache(self.settings.out, job, workers.environment)
            finished = mark_class(students, job, cache, workers)
            for student, marked, was_run in finished:
                rows.append(row := policy.row(student, marked, names[student.id]))
                write_atomically(
                    self.settings.out / "feedback" / row.page,
                    pages.feedback_page(row, self.settings.site),
                )
                self.graded.ran += was_run
                self.onlooker.marked(row)
        rows.sort(key=lambda row: row.student.id)

    def _write(self, key: Key, platform: str) -> None:
        out, rows = self.settings.out, self.graded.rows
        if excuse := next(filter(None, (row.marked.unconfined for row in rows)), ""):
            self.graded.notices.append(
                f"Student code ran without confinement ({excuse}), so it could reach what is yours."
            )
        verdicts = [verdict for row in rows for verdict in row.marked.verdicts.values()]
        if lacking := sorted({name for verdict in verdicts for name in verdict.missing_libraries}):
            self.graded.notices.append(
                f"Marks were lost for want of {listing(lacking)}. Install any of these that "
                "students may use, and run this again."
            )
        if self.graded.gradebook:
            ours = self.memory.values.get("gradebook_marks", {})
            filled = self.graded.gradebook.fill(rows, ours, self.settings.overwrite_marks)
            for student, mark in filled.written.items():
                ours[student] = sorted({*ours.get(student, []), mark})
            self.memory.remember("gradebook_marks", ours)
            write_atomically(out / "gradebook.csv", filled.data)
        elif (out / "gradebook.csv").exists():
            self.graded.notices.append(
                "gradebook.csv is from an earlier run. Use --gradebook to update it."
            )
        run: dict[str, Any] = {
            "platform": platform,
            "key": "secret" if key.secret else "practice",
            "confined": not excuse,
            "limits": vars(self.settings.limits),
            "notices": self.graded.notices,
            "unmatched_files": self.graded.unmatched_files,
            "unmatched_students": self.graded.absent,
        }
        for page in set(self.memory.values.get("pages", [])) - {row.page for row in rows}:
            (out / "feedback" / Path(page).name).unlink(missing_ok=True)
        self.memory.remember("pages", [row.page for row in rows])
        write_atomically(out / "grades.csv", sheets.grades_csv(rows, list(key.exercises)))
        write_atomically(out / "results.json", sheets.results_json(rows, run))
        write_atomically(
            out / "report.html", pages.class_report(rows, key, run, self.settings.site)
        )
        write_atomically(
            out / "feedback.zip", feedback_zip(rows, out / "feedback", self.settings.site)
        )
