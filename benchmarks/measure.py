"""Time a command, with all the processes that it starts."""

import contextlib
import ctypes
import os
import resource
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_mb: float = 0


def measure(
    command: Sequence[str | Path], folder: Path, cores: int | None = None, memory: bool = False
) -> Cost:
    """`memory` samples the total over all its processes, with each shared page counted once."""
    # Orphans come to us, so that their processor time is counted too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    environment = os.environ | {
        "PATH": f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}",
        "OPENBLAS_NUM_THREADS": "1",
    }
    before, began, peak = _children_cpu(), time.perf_counter(), 0
    with (folder / "log.txt").open("w") as log:
        process = psutil.Popen(
            command, cwd=folder, env=environment, stdout=log, stderr=log,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )  # fmt: skip
        while memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            time.sleep(0.5)
        code = os.waitpid(process.pid, 0)[1] if process.returncode is None else process.returncode
    wall = time.perf_counter() - began
    if code:
        raise subprocess.SubprocessError((folder / "log.txt").read_text()[-3000:])
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            pass
    return Cost(wall, _children_cpu() - before, peak / 2**20)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
