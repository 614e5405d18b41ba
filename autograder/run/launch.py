"""Start child processes: by forking a clean parent on Linux, and one by one elsewhere."""

import contextlib
import json
import os
import shutil
import signal
import site
import socket
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from autograder.model.limits import Limits
from autograder.run.calls import GRADING

# Set this to grade as on macOS or Windows: no forking, and no confinement.
PORTABLE = "AUTOGRADER_PORTABLE"
PACKAGE = Path(__file__).parent.parent
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_ENVIRONMENT = {
    GRADING: "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0", "PATH": os.defpath,
}  # fmt: skip
# The package is imported from wherever it is, and then only libraries are left on the path.
_BOOT = """import importlib, json, sys
settings = json.loads(sys.argv.pop())
sys.path[:] = [*settings["path"], settings["package"]]
start = getattr(importlib.import_module(settings["module"]), settings["function"])
sys.path.pop()
start(settings)"""


class MachineFailure(Exception):
    """Our own failure, which must never become a student's zero."""


@dataclass
class Process:
    pid: int
    to_child: int
    from_child: int
    output: IO[bytes]
    kill: Callable[[], int]  # Returns the exit code.


def start_python(
    module: str, function: str, settings: dict[str, Any], **streams: Any
) -> subprocess.Popen[bytes]:
    roots = (
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("platstdlib"),
        *site.getsitepackages()[-1:],
    )
    path = [p for p in sys.path if p.startswith(roots) or p.endswith(("-packages", "DLLs"))]
    path += {str(Path(np.__file__).parent.parent)}.difference(path)
    settings = settings | {
        "module": module,
        "function": function,
        "path": path,
        "package": str(PACKAGE.parent),
    }
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    command = [sys.executable, "-P", "-c", _BOOT, json.dumps(settings)]
    return subprocess.Popen(
        command, env=_ENVIRONMENT | inherited, start_new_session=True, **streams
    )


def open_process(start: Callable[[int, int, int], tuple[int, Callable[[], int]]]) -> Process:
    """`start` is given the child's three standard streams, and returns its id and how to end it."""
    (stdin, to_child), (from_child, stdout) = os.pipe(), os.pipe()
    output = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        pid, kill = start(stdin, stdout, output.fileno())
    finally:
        os.close(stdin)
        os.close(stdout)
    return Process(pid, to_child, from_child, output, kill)


def spawn(module: str, function: str, settings: dict[str, Any]) -> Process:
    def start(stdin: int, stdout: int, stderr: int) -> tuple[int, Callable[[], int]]:
        child = start_python(module, function, settings, stdin=stdin, stdout=stdout, stderr=stderr)

        def kill() -> int:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            return child.wait()

        return child.pid, kill

    return open_process(start)


class Launcher:
    """Runs one child at a time, in `scratch`. `unconfined` is why it cannot confine, if so."""

    def __init__(self, confine: bool, hidden: Sequence[str]) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="autograder-")).resolve() / "work"
        self.scratch.mkdir()
        self.unconfined = "confinement needs Linux"
        self._server: subprocess.Popen[bytes] | None = None
        if sys.platform == "linux" and not os.environ.get(PORTABLE):
            self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            settings = {
                "scratch": str(self.scratch),
                "confine": confine,
                "hidden": [*hidden, str(PACKAGE)],
            }
            quiet = {
                "stdout": subprocess.DEVNULL,
                "stderr": subprocess.DEVNULL,
                "cwd": self.scratch,
            }
            with theirs:
                self._server = start_python(
                    "autograder.run.fork_server", "fork_server", settings, stdin=theirs, **quiet
                )
            self.unconfined = self._reply()["unconfined"]

    def start(self, limits: Limits, preload: Iterable[str]) -> Process:
        request = asdict(limits) | {"preload": sorted(preload)}
        if not self._server:
            return spawn(
                "autograder.run.fork_server", "lone_child", request | {"scratch": str(self.scratch)}
            )

        def kill() -> int:
            self._socket.send(b".")
            return self._reply()

        def fork(*streams: int) -> tuple[int, Callable[[], int]]:
            socket.send_fds(self._socket, [json.dumps(request).encode()], streams)
            return self._reply(), kill

        return open_process(fork)

    def _reply(self) -> Any:
        if not (message := self._socket.recv(4096)):
            raise MachineFailure("the process that starts student code has ended")
        return json.loads(message)

    def clear_scratch(self) -> bool:
        """Empty the scratch folder, and say whether that worked."""
        with contextlib.suppress(OSError, RecursionError):
            for path in list(self.scratch.iterdir()):
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
            return True
        return False

    def close(self) -> None:
        if self._server:
            self._socket.close()
            self._server.wait()
        with contextlib.suppress(RecursionError):
            shutil.rmtree(self.scratch.parent, ignore_errors=True)
