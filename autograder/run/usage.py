"""Measure what a child uses, and cap it."""

import contextlib
import os
import sys
import time
from pathlib import Path
from typing import Any

from autograder.model.limits import MB

if sys.platform != "win32":
    import resource

# A file takes at least this many bytes, so a flood of small ones meets the limit too.
SMALLEST_FILE = 10_000
MAX_FILES = 30_000


def usage_of(pid: int) -> tuple[float, bool, int]:
    """Processor time, whether asleep, and memory. A student's install may have only the clock."""
    try:
        import psutil
    except ImportError:
        return time.monotonic(), False, 0
    try:
        top = psutil.Process(pid)
        # On Windows the `python` of a virtual environment is a launcher, whose child does the work.
        family = [top, *top.children(recursive=True)] if psutil.WINDOWS else [top]
        cpu = sum(sum(member.cpu_times()[:2]) for member in family)
        memory = sum(member.memory_info().rss for member in family)
    except psutil.Error:
        return 0, True, 0
    if not psutil.LINUX:
        # Here a sleeper looks like a runner, so a fifth of the wall clock always counts.
        return cpu + time.monotonic() / 5, False, memory
    try:
        # A main thread that waits for another is not asleep in any sense that matters.
        states = {psutil.Process(thread.id).status() for thread in top.threads()}
    except psutil.Error:
        return cpu, False, memory  # A thread has just ended.
    return cpu, states.isdisjoint({psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}), memory


def size_of(folder: Path) -> float:
    size, entries, waiting = 0, 0, [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                for entry in listing:
                    size += max(entry.stat(follow_symlinks=False).st_size, SMALLEST_FILE)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
                    if (entries := entries + 1) > MAX_FILES:
                        return float("inf")
        except FileNotFoundError:
            continue
        except OSError:
            return float("inf")  # A folder that we cannot measure could hold anything.
    return size


def limit_resources(limits: dict[str, Any]) -> None:
    """From inside, and for good: the kernel holds this process to them."""
    if sys.platform == "win32":
        return
    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: int(limits["file_mb"] * MB)}
    if sys.platform == "linux":
        with Path("/proc/self/statm").open("rb") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        caps[resource.RLIMIT_AS] = used + int(limits["memory_mb"] * MB)
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError):  # The system's own limit is already lower.
            resource.setrlimit(kind, (cap, cap))
