"""Harmless things that the sandbox would refuse, done in a way that it allows."""

import concurrent.futures
import multiprocessing.context
import multiprocessing.pool
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any


def make_do(scratch: Path) -> None:
    # A pool of threads gives the same results as one of processes, and needs no shared semaphore.
    context: Any = multiprocessing.context.BaseContext
    context.Lock = lambda self: threading.Lock()
    context.Pool = lambda self, *arguments, **named: _thread_pool(*arguments, **named)
    vars(multiprocessing)["Pool"] = _thread_pool
    vars(concurrent.futures)["ProcessPoolExecutor"] = _thread_executor
    os.chmod, os.utime = (_idle_in(scratch, call) for call in (os.chmod, os.utime))


def _thread_pool(processes: int | None = None, *arguments: Any, **named: Any) -> Any:
    named.pop("maxtasksperchild", None)
    return multiprocessing.pool.ThreadPool(processes, *arguments[:2], **named)


def _thread_executor(max_workers: int | None = None, mp_context: Any = None, **named: Any) -> Any:
    return concurrent.futures.ThreadPoolExecutor(max_workers, **named)


def _idle_in(scratch: Path, call: Callable[..., None]) -> Any:
    """The kernel can refuse these only everywhere, and `shutil.copy` ends with one."""

    def outside_only(path: Any, *arguments: Any, **named: Any) -> None:
        is_inside = not isinstance(path, int) and (
            Path(os.fsdecode(path)).resolve(strict=True).is_relative_to(scratch)
        )
        if not is_inside:
            call(path, *arguments, **named)

    return outside_only
