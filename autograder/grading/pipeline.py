"""Grade a class: from a download to marks, feedback pages and a report."""

import contextlib
import itertools
import os
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from autograder.grading.assignment import Assignment, settle
from autograder.grading.by_hand.desk import Desk
from autograder.grading.by_hand.papers import PAPERS
from autograder.grading.cache import Cache, grader_version
from autograder.grading.class_inputs import ClassInputs
from autograder.grading.classroom import mark_class
from autograder.grading.earlier_uploads import EarlierUploads, Finished
from autograder.grading.identities import note_borrowed_variants
from autograder.grading.job import Job
from autograder.grading.key_check import check_key
from autograder.grading.outputs import GradedClass, Outputs, digest, save
from autograder.grading.policy import Policy
from autograder.grading.practice_answers import PracticeAnswers
from autograder.grading.record import history
from autograder.grading.record.first_release import marked_from
from autograder.grading.record.folder import HISTORY, Record, open_record
from autograder.grading.record.marked_again import marked_again
from autograder.grading.record.set_marks import note_outdated_settings
from autograder.grading.settings import Settings
from autograder.grading.workers import LocalWorkers, Workers
from autograder.intake.download import load_files
from autograder.model.errors import InputError
from autograder.model.key import KEY_SUFFIX
from autograder.model.result import Heading, Row
from autograder.model.student import Student
from autograder.model.wording import SITE_VARIABLE
from autograder.report import pages
from autograder.run.launch import ForkServer
from autograder.submission.work import Work


class Onlooker:
    """Is told how a run is going. This one does nothing about it."""

    def remark(self, text: str) -> None: ...

    def repeats(self, settings: dict[str, Any]) -> None: ...

    def found(self, platform: str, submissions: int) -> None: ...

    def began(self, students: int, exercises: int) -> None: ...

    def marked(self, row: Row) -> None: ...


def grade_class(settings: Settings, onlooker: Onlooker | None = None) -> GradedClass:
    """Mark every student and write every output. Raises InputError for what the user can mend."""
    onlooker, source = onlooker or Onlooker(), settings.submissions
    if source and settings.out.resolve() == source.resolve():
        raise InputError("--out must not be the folder of submissions.")
    with open_record(settings.out) as record:
        assignment = settle(settings, record)
        with contextlib.ExitStack() as on_error:
            if assignment.is_another:
                earlier = record.set_aside()
                on_error.callback(record.take_back, earlier)
                assignment.notices.append(
                    "This run names another key or selection, so it is another assignment. "
                    f"Nothing is carried over, and the old record is now in {earlier}. "
                    f"To go on with that one, use --out {earlier}."
                )
            pipeline = _Pipeline(record, assignment, settings, onlooker)
            on_error.pop_all()
        return pipeline.run()


class _Pipeline:
    def __init__(
        self, record: Record, assignment: Assignment, given: Settings, onlooker: Onlooker
    ) -> None:
        self.record, self.past, self.assignment = record, record.past, assignment
        self.onlooker, self.graded = onlooker, GradedClass()
        self.inputs = ClassInputs(record, assignment.settings, given)
        self.policy: Policy = self.inputs.policy(assignment.exercises)
        self.settings = settings = self.inputs.settings
        self.marks: dict[str, dict[str, Any]] = {}
        release = assignment.key.release if assignment.key else None
        site = settings.site or (release and release.site) or os.environ.get(SITE_VARIABLE, "")
        title = settings.key.name.removesuffix(KEY_SUFFIX) if settings.key else ""
        self.heading = Heading(
            title or settings.out.resolve().name, datetime.now().astimezone(), site
        )
        identity = assignment.key_identity, assignment.exercises
        self.desk = Desk(record, self.inputs.marks_files, identity)
        carried = self.past.settings.keys() - given.to_remember().keys()
        onlooker.repeats({n: value for n, value in settings.to_remember().items() if n in carried})

    def run(self) -> GradedClass:
        settings, inputs = self.settings, self.inputs
        if inputs.download:
            self.onlooker.found(inputs.download.platform, len(inputs.download.students))
        for remark in (*self.assignment.notices, *inputs.remarks):
            self.onlooker.remark(remark)
        cores = len(psutil.Process().cpu_affinity()) if psutil.LINUX else os.cpu_count() or 1
        jobs = settings.jobs or cores
        hidden = [*self.past.downloads, *(str(path.resolve()) for path in settings.own_files)]
        with self.record.new_outputs() as folder:
            with contextlib.closing(ForkServer(True, hidden)) as server:
                self._warm_up(server)
                job = self._job(hidden, jobs)
                self.onlooker.began(len(inputs.students), len(job.key.questions))
                with contextlib.closing(self._workers(job, jobs, server)) as workers:
                    conditions = self._conditions(job, workers.environment)
                    self._mark(job, workers, conditions, folder)
            self._update_record(conditions, folder)
            graded = self.graded
            graded.notices += [*inputs.notices, *self.desk.notices]
            graded.absent, graded.gradebook = inputs.absent, inputs.gradebook
            overwrite, tell = settings.overwrite_marks, self.onlooker.remark
            Outputs(self.record, graded, self.heading, overwrite, tell).write(job, folder)
        return graded

    def _warm_up(self, server: ForkServer) -> None:
        """Have the libraries of a first submission load while the key is drawn."""
        if not (self.settings.scheduler or self.past.time):
            files = next(filter(None, (student.files for student in self.inputs.students)), {})
            server.warm_up(Work(load_files(files)).imports())

    def _job(self, hidden: list[str], jobs: int) -> Job:
        settings, solutions = self.settings, self.assignment.solutions
        key = self.assignment.final_key(self.record, jobs)
        self.graded.outdated_key = check_key(self.assignment, self.record)
        if not key.secret:
            self.graded.notices.append(
                "This run used the practice key, and students can see those cases. "
                "For a secret key, use --solutions or --key."
            )
        if any(len(p.variants) > 1 and not p.for_credit for p in key.problems.values()):
            self.graded.notices.append(
                "Problems were marked on their practice variants. If you handed them out with "
                "`release`, name its key with --key."
            )
        if key.exercises and not solutions:
            self.graded.notices.append(
                "There is no follow-through credit without the solutions (--solutions)."
            )
        confinement: Any = "required" if settings.require_confinement else "if possible"
        folder = str(settings.solutions.resolve()) if settings.solutions else ""
        return Job(key, settings.limits, confinement, hidden, folder, solutions)

    def _workers(self, job: Job, jobs: int, server: ForkServer) -> Workers:
        if self.settings.scheduler:
            from autograder.grading.cluster import DaskWorkers

            return DaskWorkers(job, self.settings.scheduler)
        return LocalWorkers(job, min(jobs, len(self.inputs.students)), server)

    def _mark(self, job: Job, workers: Workers, conditions: history.Facts, folder: Path) -> None:
        students, results, rows = self.inputs.students, self.past.results_only, self.graded.rows
        names = pages.page_names(student.id for student in students)
        frozen = {s.id: s for s in students if s.files == {} and s.download_id in results}
        cache = Cache(self.record.state, job, workers.environment)
        finished: Finished = itertools.chain(
            ((s, marked_from(results[s.download_id], job.key)) for s in frozen.values()),
            mark_class([s for s in students if s.id not in frozen], job, cache, workers),
        )
        self.desk.open(job.key, self.heading.title)
        practice = PracticeAnswers(self.assignment.course)
        earlier = EarlierUploads(self.record, job.key, self.inputs.counting_earlier)
        # A cache of their own keeps them out of the count of unchanged submissions.
        cache_of_earlier = Cache(self.record.state, job, workers.environment)
        mark_earlier = partial(mark_class, job=job, cache=cache_of_earlier, workers=workers)
        for student, marked in earlier.compared(finished, mark_earlier):
            counted = earlier.counted.get(student.id, {})
            work = " ".join([self._work_of(student), *sorted(set(counted.values()))])
            row = self.policy.row(student, practice.judged(marked), names[student.id])
            rows.append(row := self.desk.marked(row, work))
            self._note_marks(row, counted, work, conditions)
            if row.penalty and student.id in earlier.empty_handed:
                student.concerns.append(
                    "is penalized for the time of an upload with no answer in it, which an "
                    "extension would lift"
                )
            save(folder / "feedback" / row.page, pages.feedback_page(row, self.heading, job.key))
            self.onlooker.marked(row)
        rows.sort(key=lambda row: row.student.id)
        note_borrowed_variants(rows, job.key)
        self.graded.unchanged = cache.hits
        self.desk.refuse_other_classes()
        if job.key.written or (self.record.state / PAPERS).exists():
            save(folder / PAPERS, self.desk.papers.dumps())

    def _note_marks(
        self, row: Row, counted: dict[str, str], work: str, conditions: history.Facts
    ) -> None:
        student, past, today = row.student, self.past, self.heading.graded_on.date()
        facts = history.facts_of(row, self._work_of(student), self.policy.lateness_of(student))
        facts["from_earlier"] = counted
        last_run = past.marks.get(student.id, {})
        row.marked_again = marked_again(last_run, facts, past.conditions, conditions, today)
        self.marks[student.id] = facts | {
            "marked_again": row.marked_again,
            "set_for": note_outdated_settings(row, work, last_run.get("set_for", {})),
        }

    def _work_of(self, student: Student) -> str:
        return self.past.uploads.get(student.download_id, {}).get("work", "")

    def _conditions(self, job: Job, environment: str) -> dict[str, Any]:
        """All that the whole class is graded under."""
        return {
            "cases": {name: exercise.fingerprint for name, exercise in job.key.questions.items()},
            "data": {name: digest(data) for name, data in job.key.data.items()} or None,
            "limits": vars(job.limits),
            "solutions": {name: self.record.store(data) for name, data in job.solutions.items()},
            "environment": digest(environment.encode()),
            "grader": grader_version(),
            "extra_credit": self.policy.extra_credit,
        }

    def _update_record(self, conditions: dict[str, Any], folder: Path) -> None:
        """Compare this run with the last, and then put it in the last one's place."""
        record, past, time = self.record, self.past, self.heading.graded_on
        marks = dict(sorted(self.marks.items()))
        changes = history.changes_between(past.marks, marks, past.conditions, conditions)
        self.graded.changes = history.in_words(changes, past.time)
        before = (record.state / HISTORY).read_bytes() if (record.state / HISTORY).exists() else b""
        grown = before + history.as_csv(changes, time, with_header=not before).encode()
        for name in (HISTORY, "history.csv"):
            (folder / name).write_bytes(grown)
        past.time, past.out = time.isoformat(), str(record.out.resolve())
        past.settings, past.marks, past.conditions = self.settings.to_remember(), marks, conditions
        past.exercises, past.key_identity = self.assignment.exercises, self.assignment.key_identity
        assert self.assignment.key
        past.key_file = record.store(self.assignment.key.dumps().encode())
        past.solution_files = conditions["solutions"]
