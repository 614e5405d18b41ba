"""The grader's end of a child: read its messages, and hold it to its limits from outside."""

import contextlib
import json
import os
import queue
import select
import signal
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from autograder.model.limits import MB, Limits
from autograder.run.launch import MachineFailure, Process
from autograder.run.wire import pack

TICK = 0.05
CHUNK = 1 << 16
# A child that gets under this share of a processor is starved, which is not the student's fault.
STARVED = 1 / 100
LIBRARIES_MB = 300
MAX_SCRATCH_FILES = 2000


class Stopped(Exception):
    """The child cannot go on. The message completes "Your code …"."""


GARBLED = "interfered with the way that answers are collected"


class Watched:
    def __init__(self, process: Process, scratch: Path | None = None, pause: float = 0) -> None:
        """A `pause` between reads lets messages gather, which is cheaper than waking for each."""
        self._pause = pause
        self._process, self._scratch = process, scratch
        self._supplied = _size_of(scratch) if scratch else 0  # The student's own files.
        self._exit_code: int | None = None
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        # Threads, because Windows cannot poll a pipe, and a child need not read what we write.
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=32)
        self._threads = ThreadPoolExecutor(1)
        threading.Thread(target=self._read, daemon=True).start()
        self.begin(Limits())

    def begin(self, limits: Limits) -> None:
        """Start a step, with a fresh allowance."""
        self._limits, self.spent, self.received = limits, 0.0, 0
        self._began = self._ticked = time.monotonic()
        self._cpu: float | None = None

    def send(self, message: Any) -> None:
        data, pipe = pack(message), self._process.to_child
        if sys.platform == "linux" and len(data) <= select.PIPE_BUF and _has_room(pipe):
            self._write(data)  # This cannot block, and saves waking a thread.
        else:
            self._threads.submit(self._write, data)

    def receive(self) -> Any:
        while not self._lines:
            if time.monotonic() - self._ticked >= TICK:
                self._check_limits()
            try:
                chunk = self._chunks.get(timeout=TICK)
            except queue.Empty:
                continue
            if not chunk:
                raise Stopped(self._cause_of_death())
            self._partial += chunk
            if b"\n" in chunk:
                *lines, self._partial = self._partial.split(b"\n")
                self._lines.extend(map(bytes, lines))
            self._check(len(self._partial) / MB, self._limits.returned_mb, "returned")
        line = self._lines.popleft()
        self.received += len(line)
        self._check(self.received / MB, self._limits.returned_mb, "returned")
        try:
            return json.loads(line.decode())
        except (ValueError, RecursionError):
            raise Stopped(GARBLED) from None

    def close(self) -> int:
        if self._exit_code is None:
            self._exit_code = self._process.kill()
            self._threads.submit(os.close, self._process.to_child)
            self._threads.shutdown(wait=False)
            self._process.output.close()
        return self._exit_code

    def _read(self) -> None:
        chunk = b"."
        while chunk and self._exit_code is None:
            if self._pause and len(chunk) < CHUNK:
                time.sleep(self._pause)
            chunk = os.read(self._process.from_child, CHUNK)
            while self._exit_code is None:
                with contextlib.suppress(queue.Full):
                    self._chunks.put(chunk, timeout=1)
                    break
        os.close(self._process.from_child)

    def _write(self, data: bytes) -> None:
        with (
            contextlib.suppress(OSError),
            open(self._process.to_child, "wb", closefd=False) as pipe,
        ):
            pipe.write(data)

    def _check(self, used: float, allowed: float, limit: str) -> None:
        if used > allowed:
            raise Stopped(self._limits.explain(limit))

    def _check_limits(self) -> None:
        now, limits = time.monotonic(), self._limits
        elapsed, self._ticked = now - self._ticked, now
        # Time counts while the child computes or sleeps, but not while it waits for a processor.
        cpu, is_asleep, memory = _usage(self._process.pid, now)
        if self._cpu is not None:
            self.spent += max(cpu - self._cpu, min(elapsed, 2 * TICK) * is_asleep)
        self._cpu = cpu
        self._check(self.spent, limits.seconds, "time")
        self._check(memory / MB, limits.memory_mb + LIBRARIES_MB, "memory")
        self._check(
            os.fstat(self._process.output.fileno()).st_size / MB, limits.output_mb, "output"
        )
        if self._scratch:
            self._check((_size_of(self._scratch) - self._supplied) / MB, limits.file_mb, "file")
        if (now - self._began) * STARVED > max(limits.seconds, 1):
            raise MachineFailure("the machine was too busy to run this code")

    def _cause_of_death(self) -> str:
        time.sleep(TICK)  # Its pipe closes a moment before it has an exit code of its own.
        if (code := self.close()) >= 0:
            return f"ended the Python process (exit code {code}), as `os._exit` does"
        return f"crashed the Python interpreter ({signal.strsignal(-code)})"


def _has_room(pipe: int) -> bool:
    poll = select.poll()
    poll.register(pipe, select.POLLOUT)
    return bool(poll.poll(0))


def _usage(pid: int, now: float) -> tuple[float, bool, int]:
    """Processor time, whether asleep, and memory. A student's install has only the wall clock."""
    try:
        import psutil
    except ImportError:
        return now, False, 0
    try:
        top = psutil.Process(pid)
        # On Windows the `python` of a virtual environment is a launcher, whose child does the work.
        family = [top, *top.children(recursive=True)] if psutil.WINDOWS else [top]
        cpu = sum(sum(member.cpu_times()[:2]) for member in family)
        is_asleep = top.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        # Elsewhere a sleeper looks like a runner, so a fifth of the wall clock always counts.
        floor = 0 if psutil.LINUX else now / 5
        return cpu + floor, is_asleep, sum(member.memory_info().rss for member in family)
    except psutil.Error:
        return 0, True, 0


def _size_of(folder: Path) -> float:
    size, entries, waiting = 0, 0, [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                for entry in listing:
                    size += entry.stat(follow_symlinks=False).st_size
                    waiting += [entry.path] * entry.is_dir(follow_symlinks=False)
                    if (entries := entries + 1) > MAX_SCRATCH_FILES:
                        return float("inf")
        except FileNotFoundError:
            continue
        except OSError:
            return float("inf")  # A folder that we cannot measure could hold anything.
    return size
