"""Stand-ins for the slow starts of a grading run, for tests that are about something else."""

import gc
import importlib
import os
import secrets

from autograder.author.keys import make_key
from autograder.run.launch import ForkServer, open_process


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


def spawn_by_forking(module, function, settings):
    """As `launch.spawn`, from a process that has already imported NumPy and the solutions."""

    def start(*streams):
        if pid := os.fork():
            return pid, lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        try:
            gc.freeze()  # Or an old file, once collected, could close a new one with its number.
            os.setsid()
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            os.closerange(len(streams), os.sysconf("SC_OPEN_MAX"))
            getattr(importlib.import_module(module), function)(settings)
        finally:
            os._exit(1)

    return open_process(start)
