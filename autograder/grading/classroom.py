"""Mark every student's work, reusing what earlier runs found."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace

from autograder.grading.cache import Cache
from autograder.grading.job import Job
from autograder.grading.workers import Workers
from autograder.intake.download import load_files
from autograder.model.errors import InputError
from autograder.model.result import NO_SUBMISSION, NOT_GRADED, UNREADABLE, Marked
from autograder.model.student import Student, Upload

TRIES = 3


@dataclass
class _Task:
    student: Student
    upload: Upload
    cache_name: str
    known: Marked | None
    tries: int = 0


def mark_class(
    students: Sequence[Student], job: Job, cache: Cache, workers: Workers
) -> Iterator[tuple[Student, Marked]]:
    """Yield each student as they finish."""
    key = job.key
    names, waiting = list(key.questions), deque(students)
    running: dict[Future[Marked], _Task] = {}

    def submit(task: _Task) -> None:
        task.tries += 1
        running[workers.submit(task.upload, names, task.known)] = task

    def with_problems(marked: Marked, problems: list[str]) -> Marked:
        if problems and marked.state == UNREADABLE:
            return Marked.without_work(key, names, UNREADABLE, "; ".join(problems))
        verdicts = {name: marked.verdicts[name] for name in names}
        return replace(
            marked, verdicts=verdicts, unreadable_files=marked.unreadable_files + problems
        )

    while waiting or running:
        # Only a few submissions are in memory at once, however large the class.
        while waiting and len(running) < 2 * workers.slots:
            student = waiting.popleft()
            if student.files is None:
                yield student, Marked.without_work(key, names, NO_SUBMISSION)
                continue
            upload = load_files(student.files, job.limits.data_mb)
            known = cache.get(cache_name := cache.name_for(upload))
            if known and len(known.verdicts) == len(names):
                yield student, with_problems(known, upload.problems)
            else:
                submit(_Task(student, upload, cache_name, known))
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            task = running.pop(future)
            if not (error := future.exception()):
                cache.put(task.cache_name, future.result())
                yield task.student, with_problems(future.result(), task.upload.problems)
            elif isinstance(error, InputError):
                raise error
            elif task.tries < TRIES:
                submit(task)
            else:
                cause = f"{type(error).__name__}: {error}"[:300]
                yield task.student, Marked.without_work(key, names, NOT_GRADED, cause)
