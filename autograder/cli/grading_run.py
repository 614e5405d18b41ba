"""One run of `autograder grade`: read the options and inputs, mark, and write every output."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import psutil

from autograder.author.course import load_course, read_sources
from autograder.author.keys import make_key
from autograder.grading.classroom import mark_class
from autograder.grading.job import Job
from autograder.grading.policy import Policy, read_adjustments, read_extensions
from autograder.grading.store import Cache, Settings
from autograder.grading.workers import LocalWorkers, Workers
from autograder.intake.dates import read_time
from autograder.intake.download import open_download
from autograder.intake.platforms import MOODLE, Download, sort_by_student
from autograder.intake.roster import enrol, read_people
from autograder.model.errors import InputError
from autograder.model.files import write_atomically
from autograder.model.key import Key, practice_key, read_key
from autograder.model.limits import Limits
from autograder.model.result import GRADED, Row
from autograder.model.show import count
from autograder.model.student import Student
from autograder.report import pages, sheets
from autograder.report.gradebook import Gradebook

T = TypeVar("T")
MAX_PRINTED = 8


class GradingRun:
    """Every input is read before any code runs, so that a typo costs no waiting."""

    def __init__(self, options: Namespace, limits: Limits) -> None:
        self.options, self.limits = options, limits
        self.out: Path = options.out
        cores = len(psutil.Process().cpu_affinity()) if psutil.LINUX else os.cpu_count() or 1
        self.jobs: int = options.jobs or cores
        self.settings = Settings(self.out)
        self.notices: list[str] = []
        self.absent: list[str] = []
        self.gradebook: Gradebook | None = None

    def run(self) -> int:
        options, source = self.options, self.options.submissions.resolve()
        if self.out.resolve() == source:
            raise InputError("--out must not be the folder of submissions.")
        with open_download(options.submissions, self._own_files()) as items:
            title = source.stem if source.is_file() else source.name
            download = sort_by_student(items, title, source.is_file(), options.platform)
            if not download.students:
                raise InputError(f"There are no submissions in {options.submissions}.")
            students = self._enrolled(download.students)
            job = self._job()
            policy = self._policy(students, job.key)
            layout = download.platform
            _say(f"Found {count(len(download.students), 'submission')} (layout: {layout}).")
            _say(f"Grading {count(len(job.key.exercises), 'exercise')}.")
            rows, ran = self._mark(students, job, policy)
        self._write(rows, job.key, download)
        self._summarize(rows, ran, download)
        return 0

    def _own_files(self) -> list[Path]:
        """What is the instructor's, and must be neither graded nor readable by student code."""
        options = self.options
        given = (
            options.key,
            options.roster,
            options.gradebook,
            options.adjustments,
            options.extensions,
        )
        return [self.out, options.solutions or Path("solutions"), *filter(None, given)]

    def _job(self) -> Job:
        options, selection = self.options, (self.options.chapter, self.options.exercise)
        folder = options.solutions or (Path("solutions") if Path("solutions").is_dir() else None)
        course = load_course(folder) if folder else None
        if options.key:
            key = read_key(options.key).select(*selection)
            if course and not key.exercises.keys() <= course.exercises.keys():
                if options.solutions:
                    raise InputError(f"{options.key} has exercises that are not in {folder}.")
                folder = None
        elif course:
            key = make_key(course, course.select(*selection), self.settings.seed(), self.jobs)
        else:
            key = practice_key(Path.cwd()).select(*selection)
        if not key.secret:
            self.notices.append(
                "This run used the practice key, and students can see those cases. "
                "For a secret key, use --solutions or --key."
            )
        if not folder:
            self.notices.append(
                "There is no follow-through credit without the solutions (--solutions)."
            )
        confinement: Any = "required" if options.require_confinement else "if possible"
        hidden = [str(path.resolve()) for path in (options.submissions, *self._own_files())]
        solutions = (str(folder.resolve()), read_sources(folder)) if folder else ("", {})
        return Job(
            key.with_points(dict(options.points)), self.limits, confinement, hidden, *solutions
        )

    def _enrolled(self, students: list[Student]) -> list[Student]:
        options, read_times = self.options, bool(self.options.due)
        if options.roster:
            students, self.absent = enrol(students, read_people(options.roster), False, read_times)
        if options.gradebook:
            if options.gradebook.resolve() == (self.out / "gradebook.csv").resolve():
                raise InputError(
                    "--gradebook is the file that this run writes. Give the platform's export."
                )
            table = read_people(options.gradebook)
            self.gradebook = Gradebook.open(table, options.gradebook_column, options.gradebook_max)
            students, absent = enrol(students, table, True, read_times)
            self.absent += absent
        return sorted(students, key=lambda student: student.id)

    def _policy(self, students: list[Student], key: Key) -> Policy:
        options, policy = self.options, Policy(daily_penalty=self.options.late_penalty)
        if options.due:
            try:
                policy.due = read_time(options.due)
            except ValueError as error:
                raise InputError(f"--due: {error}.") from None
            if unknown := sum(s.files is not None and not s.submitted for s in students):
                self.notices.append(
                    f"No time of hand-in is known for {count(unknown, 'student')}, who count as "
                    "on time unless the platform marks them late. A roster can give times, in a "
                    "column called submitted."
                )
            if options.extensions:
                policy.extensions = read_extensions(options.extensions, students, policy.due)
        elif options.extensions or options.late_penalty:
            raise InputError("--late-penalty and --extensions need --due.")
        # Remembered, so that a regrade cannot lose them by leaving out a flag.
        if path := options.adjustments or self.settings.values.get("adjustments"):
            if not options.adjustments and not Path(path).exists():
                raise InputError(
                    f"The last run used {path}, which has gone. Name it again with --adjustments."
                )
            policy.adjustments = read_adjustments(Path(path), students, list(key.exercises))
            self.settings.remember("adjustments", str(Path(path).resolve()))
            self.notices.append(f"Marks include the adjustments in {Path(path).name}.")
        return policy

    def _workers(self, job: Job, students: int) -> Workers:
        if self.options.scheduler:
            from autograder.grading.cluster import DaskWorkers

            return DaskWorkers(job, self.options.scheduler)
        return LocalWorkers(job, min(self.jobs, students))

    def _mark(self, students: list[Student], job: Job, policy: Policy) -> tuple[list[Row], int]:
        names, rows, ran = pages.page_names(student.id for student in students), [], 0
        with contextlib.closing(self._workers(job, len(students))) as workers:
            finished = mark_class(students, job.key, Cache(self.out, job), workers)
            for student, marked, was_run in _with_progress_bar(finished, len(students)):
                rows.append(row := policy.row(student, marked, names[student.id]))
                write_atomically(
                    self.out / "feedback" / row.page, pages.feedback_page(row, self.options.site)
                )
                ran += was_run
        return sorted(rows, key=lambda row: row.student.id), ran

    def _write(self, rows: list[Row], key: Key, download: Download) -> None:
        out = self.out
        if excuse := next(filter(None, (row.marked.unconfined for row in rows)), ""):
            self.notices.append(
                f"Student code ran without confinement ({excuse}), "
                "so it could reach your files and network."
            )
        if self.gradebook:
            write_atomically(out / "gradebook.csv", self.gradebook.filled(rows))
        elif (out / "gradebook.csv").exists():
            self.notices.append(
                "gradebook.csv is from an earlier run. Use --gradebook to update it."
            )
        run: dict[str, Any] = {
            "platform": download.platform,
            "key": "secret" if key.secret else "practice",
            "confined": not excuse,
            "limits": vars(self.limits),
            "notices": self.notices,
            "unmatched_files": download.unmatched,
            "unmatched_students": list(dict.fromkeys(self.absent)),
        }
        for page in set(self.settings.values.get("pages", [])) - {row.page for row in rows}:
            (out / "feedback" / Path(page).name).unlink(missing_ok=True)
        self.settings.remember("pages", [row.page for row in rows])
        write_atomically(out / "grades.csv", sheets.grades_csv(rows, list(key.exercises)))
        write_atomically(out / "results.json", sheets.results_json(rows, run))
        write_atomically(out / "report.html", pages.class_report(rows, key, run, self.options.site))
        for_moodle = download.platform == MOODLE
        write_atomically(
            out / "feedback.zip", pages.feedback_zip(rows, out / "feedback", for_moodle)
        )

    def _summarize(self, rows: list[Row], ran: int, download: Download) -> None:
        totals = [row.total or 0 for row in rows if row.marked.state == GRADED]
        reused = sum(row.student.files is not None for row in rows) - ran
        unchanged = f" ({reused} unchanged since the last run)" * bool(reused)
        mean = (
            f" Mean {sum(totals) / len(totals):.1f} out of {rows[0].maximum:g}." if totals else ""
        )
        _say(f"Graded {len(totals)} of {count(len(rows), 'student')}{unchanged}.{mean}")
        for title, lines in {
            "Needs a look": [
                f"{r.student.id}: {'; '.join(r.attention)}" for r in rows if r.attention
            ],
            "Files that belong to no student": download.unmatched,
            "Listed, but handed in nothing": list(dict.fromkeys(self.absent)),
        }.items():
            if lines:
                more = [f"and {len(lines) - MAX_PRINTED} more, in the report"] * (
                    len(lines) > MAX_PRINTED
                )
                _say("", f"{title}:", *(f"  {line}" for line in [*lines[:MAX_PRINTED], *more]))
        _say(*[""] * bool(self.notices), *self.notices, "")
        _say(f"Open {self.out / 'report.html'}. Marks are in {self.out / 'grades.csv'}.")
        if self.gradebook:
            _say(f"{self.gradebook.summary}. Upload {self.out / 'gradebook.csv'}.")


def _say(*lines: str) -> None:
    # Students choose their file names, and a terminal would obey control characters in them.
    for line in lines:
        print("".join(c if c.isprintable() else "?" for c in line), flush=True)


def _with_progress_bar(items: Iterable[T], total: int) -> Iterator[T]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Refreshed by hand: a thread of its own would not be safe while workers are being forked.
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        task = bar.add_task("Grading", total=total)
        for item in items:
            bar.update(task, advance=1, refresh=True)
            yield item
