"""Where submissions are marked: the interface, and worker processes on this machine."""

import contextlib
import gc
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
from autograder.model.student import Upload
from autograder.run.launch import ForkServer, environment
from autograder.submission.work import Work

_markers: dict[tuple[str, int], Marker] = {}
_job: Job
_shared_server: ForkServer | None = None


class Workers(Protocol):
    slots: int
    environment: str

    def submit(
        self, upload: Upload, names: Sequence[str], known: Marked | None
    ) -> Future[Marked]: ...

    def close(self) -> None: ...


def mark(job: Job, upload: Upload, names: Sequence[str], known: Marked | None) -> Marked:
    """Each worker thread keeps a marker while the job lasts."""
    global _shared_server
    owner = job.id, threading.get_ident()
    try:
        if owner not in _markers:
            _markers[owner] = Marker(job, _shared_server)
        return _markers[owner].mark(Work(upload), names, known)
    except Exception:
        _shared_server = None  # It may be what failed, so the next marker starts its own.
        with contextlib.suppress(Exception):
            _markers.pop(owner).close()
        raise


def release(job_id: str) -> None:
    for owner in [owner for owner in _markers if owner[0] == job_id]:
        _markers.pop(owner).close()


class LocalWorkers:
    def __init__(self, job: Job, slots: int, server: ForkServer) -> None:
        self.job, self.slots, self.environment, self._server = job, slots, environment(), server
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forked workers start at once. Student code never runs in them, so they may hold the key.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        return ProcessPoolExecutor(self.slots, context, _start_worker, (self.job, self._server))

    def submit(self, upload: Upload, names: Sequence[str], known: Marked | None) -> Future[Marked]:
        try:
            return self._pool.submit(_mark_here, upload, names, known)
        except BrokenExecutor:
            self._pool = self._new_pool()
            return self._pool.submit(_mark_here, upload, names, known)

    def close(self) -> None:
        # A gentler signal can go to another thread than the one that waits, and so go unheard.
        # Whatever a worker started ends when its pipes close.
        for worker in multiprocessing.active_children():
            worker.kill()
        self._pool.shutdown(cancel_futures=True)


def _start_worker(job: Job, server: ForkServer) -> None:
    global _job, _shared_server
    _job, _shared_server = job, server

    def finish_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    gc.freeze()  # So that collections do not copy every page shared with the parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=finish_with_parent, daemon=True).start()


def _mark_here(upload: Upload, names: Sequence[str], known: Marked | None) -> Marked:
    return mark(_job, upload, names, known)
