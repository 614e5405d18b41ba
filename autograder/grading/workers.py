"""Where submissions are marked: the interface, and worker processes on this machine."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Protocol

from autograder.grading.job import Job
from autograder.grading.marker import Marker
from autograder.model.result import Marked
from autograder.submission.program import Program

_markers: dict[tuple[str, int], Marker] = {}
_job: Job


class Workers(Protocol):
    slots: int

    def submit(
        self, files: dict[str, bytes], names: Sequence[str], known: Marked | None
    ) -> Future[Marked]: ...

    def close(self) -> None: ...


def mark(job: Job, files: dict[str, bytes], names: Sequence[str], known: Marked | None) -> Marked:
    """Each worker thread keeps a marker, and with it a clean parent, while the job lasts."""
    owner = job.id, threading.get_ident()
    if owner not in _markers:
        _markers[owner] = Marker(job)
    try:
        return _markers[owner].mark(Program(files, job.key.order), names, known)
    except Exception:
        with contextlib.suppress(Exception):
            _markers.pop(owner).close()
        raise


def release(job_id: str) -> None:
    for owner in [owner for owner in _markers if owner[0] == job_id]:
        _markers.pop(owner).close()


class LocalWorkers:
    def __init__(self, job: Job, slots: int) -> None:
        self.job, self.slots = job, slots
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forked workers start at once. Student code never runs in them, so they may hold the key.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        return ProcessPoolExecutor(self.slots, context, _start_worker, (self.job,))

    def submit(
        self, files: dict[str, bytes], names: Sequence[str], known: Marked | None
    ) -> Future[Marked]:
        try:
            return self._pool.submit(_mark_here, files, names, known)
        except BrokenExecutor:
            self._pool = self._new_pool()
            return self._pool.submit(_mark_here, files, names, known)

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.terminate()
        self._pool.shutdown(cancel_futures=True)


def _start_worker(job: Job) -> None:
    global _job
    _job = job

    def finish(*_: object) -> None:
        try:
            release(job.id)
        finally:
            os._exit(0)

    def finish_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, finish)
    threading.Thread(target=finish_with_parent, daemon=True).start()


def _mark_here(files: dict[str, bytes], names: Sequence[str], known: Marked | None) -> Marked:
    return mark(_job, files, names, known)
