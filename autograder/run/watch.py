"""The grader's end of a child: read its messages, and hold it to its limits from outside."""

import contextlib
import json
import os
import signal
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.model.limits import MB, Limits
from autograder.run.launch import MachineFailure, Process
from autograder.run.usage import size_of, usage_of
from autograder.run.wire import COUNTER_BYTES, pack

TICK = 0.05
# A child that gets under this share of a processor is starved, which is not the student's fault.
STARVED = 1 / 100
LIBRARIES_MB = 300
# What all of a notebook's cells may write, as a multiple of what one may.
SCRATCH_FACTOR = 10
GARBLED = "interfered with the way that answers are collected"


class Stopped(Exception):
    """The child cannot go on. The message completes "Your code …"."""


@dataclass
class Allowance:
    """What one step may use, and what it has used. A step never pays for an earlier one."""

    limits: Limits
    extra_seconds: float = 0
    printed_before: int = 0
    written_before: float = 0
    spent: float = 0
    received: int = 0
    cpu: float | None = None
    began: float = field(default_factory=time.monotonic)


class Watched:
    """Reads and writes block. A second thread ends the child at a limit, which unblocks them."""

    def __init__(self, process: Process, scratch: Path | None = None) -> None:
        self._process, self._scratch = process, scratch
        self._from_child = os.fdopen(process.from_child, "rb", 1 << 16)
        self._supplied = self._written()  # The student's own files.
        self._exit_code: int | None = None
        self._verdict: Exception | None = None
        self._is_waiting, self._closed, self._lock = False, threading.Event(), threading.Lock()
        self.allowance, self.cases_done = Allowance(Limits()), 0
        threading.Thread(target=self._watch, daemon=True).start()

    @contextlib.contextmanager
    def step(self, limits: Limits, extra_seconds: float = 0) -> Iterator[Allowance]:
        """A fresh allowance. That of a step around this one stands still meanwhile."""
        outer = self.allowance
        self.allowance = inner = Allowance(limits, extra_seconds, self._printed(), self._written())
        try:
            yield inner
        finally:
            outer.began += time.monotonic() - inner.began
            self.allowance, outer.cpu = outer, None

    def send(self, message: Any) -> None:
        data, self._is_waiting = memoryview(pack(message)), True
        with contextlib.suppress(OSError):  # The next `receive` finds out why.
            while data:
                data = data[os.write(self._process.to_child, data) :]
        self._is_waiting = False

    def receive(self) -> Any:
        allowance, self._is_waiting = self.allowance, True
        room = int(allowance.limits.returned_mb * MB) - allowance.received
        line = self._from_child.readline(max(room, 0) + 1)
        self._is_waiting = False
        if self._verdict:
            raise self._verdict
        if len(line) > room:
            raise Stopped(allowance.limits.explain("returned"))
        if not line.endswith(b"\n"):
            raise Stopped(self._cause_of_death())
        allowance.received += len(line)
        try:
            return json.loads(line.decode())
        except (ValueError, RecursionError):
            raise Stopped(GARBLED) from None

    def close(self) -> int:
        with self._lock:
            if self._exit_code is None:
                self._closed.set()
                self._process.kill()
                os.close(self._process.to_child)
                self._from_child.close()
                self._process.output.seek(0)
                self.cases_done = int.from_bytes(self._process.output.read(COUNTER_BYTES))
                self._process.output.close()
                self._exit_code = 1  # In case the next line raises.
                self._exit_code = self._process.wait()
        return self._exit_code

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            with self._lock:
                try:
                    if self._is_waiting and not self._closed.is_set():
                        self._check_limits(self.allowance)
                except Exception as verdict:
                    self._verdict = verdict
                    self._process.kill()
                    return

    def _check_limits(self, step: Allowance) -> None:
        # Time counts while the child computes or sleeps, but not while it waits for a processor.
        cpu, is_asleep, memory = usage_of(self._process.pid)
        if (before := step.cpu) is not None:
            step.spent += max(cpu - before, TICK if is_asleep else 0)
        step.cpu, limits, written = cpu, step.limits, self._written()
        seconds = limits.seconds + step.extra_seconds
        for limit, used, allowed in (
            ("time", step.spent, seconds),
            ("memory", memory / MB, limits.memory_mb + LIBRARIES_MB),
            ("output", (self._printed() - step.printed_before) / MB, limits.output_mb),
            ("file", (written - step.written_before) / MB, limits.file_mb),
            ("file", (written - self._supplied) / MB, limits.file_mb * SCRATCH_FACTOR),
        ):
            if used > allowed and step is self.allowance:
                raise Stopped(limits.explain(limit))
        if (time.monotonic() - step.began) * STARVED > max(seconds, 1):
            raise MachineFailure("the machine was too busy to run this code")

    def _printed(self) -> int:
        return os.fstat(self._process.output.fileno()).st_size

    def _written(self) -> float:
        return size_of(self._scratch) if self._scratch else 0

    def _cause_of_death(self) -> str:
        time.sleep(TICK)  # Its pipe closes a moment before it has an exit code of its own.
        if (code := self.close()) >= 0:
            return f"ended the Python process (exit code {code}), as `os._exit` does"
        return f"crashed the Python interpreter ({signal.strsignal(-code)})"
