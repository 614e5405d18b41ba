"""The slow parts of a grading run, done once for all the tests that are about something else."""

import copy
import hashlib
import secrets
from concurrent.futures import Future

from autograder.author.keys import make_key
from autograder.grading.workers import LocalWorkers
from autograder.run.launch import ForkServer


class SharedServer(ForkServer):
    def close(self):
        """It outlasts each run."""


class SharedKeys:
    """The same solutions, selection and seed are drawn from once."""

    def __init__(self):
        self._seed, self._keys = secrets.randbits(128), {}

    def new_seeds(self):
        """Only a test's first is shared, so that it can still tell a kept seed from a new one."""
        waiting = [self._seed]
        return lambda bits: waiting.pop() if waiting else secrets.randbits(bits)

    def make_key(self, course, questions, seed, jobs):
        paths = [p for p in sorted(course.folder.rglob("*")) if p.is_file() and p.suffix != ".pyc"]
        files = [(path.relative_to(course.folder), path.read_bytes()) for path in paths]
        made_from = *files, *(question.name for question in questions), seed
        if made_from not in self._keys:
            self._keys[made_from] = make_key(course, questions, seed, jobs)
        return self._keys[made_from]


class SharedMarking:
    """The same files are run once under the same key, solutions and limits."""

    def __init__(self):
        self._marked, self._submit = {}, LocalWorkers.submit

    def submit(self, workers, upload, names, known):
        job, future = workers.job, Future()
        questions = [(q.fingerprint, q.points) for q in job.key.questions.values()]
        conditions = questions, job.key.data, job.solutions, job.limits, job.confinement
        task = hashlib.sha256(repr((conditions, upload, names, known)).encode()).digest()

        def finish(run):
            if error := run.exception():
                future.set_exception(error)
            else:
                self._marked[task] = copy.deepcopy(run.result())
                future.set_result(run.result())

        if task in self._marked:
            future.set_result(copy.deepcopy(self._marked[task]))
        else:
            self._submit(workers, upload, names, known).add_done_callback(finish)
        return future
