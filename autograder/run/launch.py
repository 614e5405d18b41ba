"""Start child processes: by forking a clean parent on Linux, and one by one elsewhere."""

import contextlib
import errno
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
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from autograder.model.limits import Limits
from autograder.run.calls import GRADING
from autograder.run.wire import COUNTER_BYTES

# Set this to grade as on macOS or Windows: no forking, and no confinement.
PORTABLE = "AUTOGRADER_PORTABLE"
PACKAGE = Path(__file__).parent.parent
_SCIPY = ["scipy.linalg", "scipy.special", "scipy.stats"]
_SKLEARN = ["ensemble", "linear_model", "metrics", "model_selection", "pipeline", "tree"]
# A student's code can ask for these to be loaded unconfined, and for nothing else.
PRELOAD = {
    "sklearn": [*_SCIPY, "pandas", *(f"sklearn.{part}" for part in _SKLEARN)],
    "scipy": _SCIPY,
    "pandas": ["pandas"],
    "matplotlib": ["matplotlib.pyplot", "matplotlib.backends.backend_agg"],
}
_NEEDED_TO_START = (
    "SYSTEMROOT", "USERPROFILE", "LOCALAPPDATA",
    "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE",
)  # fmt: skip
_ENVIRONMENT = {
    GRADING: "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0", "MALLOC_ARENA_MAX": "1", "PATH": os.defpath,
}  # fmt: skip
# The package is imported from wherever it is, and then only libraries are left on the path.
# Imports make no garbage worth collecting, so `function` turns the collector on when it is ready.
_BOOT = """import gc, importlib, json, sys
gc.disable()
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
    wait: Callable[[], int]  # Returns the exit code. Until then, the id cannot be reused.

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.kill(self.pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)


def _library_folders() -> list[str]:
    roots = (
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("platstdlib"),
        *site.getsitepackages()[-1:],
    )
    path = [p for p in sys.path if p.startswith(roots) or p.endswith(("-packages", "DLLs"))]
    return list(dict.fromkeys([*path, str(Path(np.__file__).parent.parent)]))


def environment() -> str:
    """Changes with Python or an installed library, whose version is in the name of a folder."""
    folders = [Path(folder) for folder in _library_folders()]
    names = sorted(p.name for folder in folders if folder.is_dir() for p in folder.iterdir())
    return f"{sys.version} {[name for name in names if name != '__pycache__']}"


def start_python(
    module: str, function: str, settings: dict[str, Any], **streams: Any
) -> subprocess.Popen[bytes]:
    settings = settings | {
        "module": module,
        "function": function,
        "path": _library_folders(),
        "package": str(PACKAGE.parent),
    }
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    command = [sys.executable, "-P", "-c", _BOOT, json.dumps(settings)]
    return subprocess.Popen(
        command, env=_ENVIRONMENT | inherited, start_new_session=True, **streams
    )


def open_process(start: Callable[[int, int, int], tuple[int, Callable[[], int]]]) -> Process:
    """`start` is given the child's three standard streams, and returns its id and its `wait`."""
    (stdin, to_child), (from_child, stdout) = os.pipe(), os.pipe()
    output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    output.write(bytes(COUNTER_BYTES))
    try:
        pid, wait = start(stdin, stdout, output.fileno())
    finally:
        os.close(stdin)
        os.close(stdout)
    return Process(pid, to_child, from_child, output, wait)


def spawn(module: str, function: str, settings: dict[str, Any]) -> Process:
    def start(stdin: int, stdout: int, stderr: int) -> tuple[int, Callable[[], int]]:
        child = start_python(module, function, settings, stdin=stdin, stdout=stdout, stderr=stderr)
        return child.pid, child.wait

    return open_process(start)


class ForkServer:
    """The root of the clean parents, which all the workers on a machine may share."""

    def __init__(self, confine: bool, hidden: Sequence[str]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="autograder-")).resolve()
        self.can_fork = sys.platform == "linux" and not os.environ.get(PORTABLE)
        if not self.can_fork:
            return
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        hidden = [*hidden, str(PACKAGE)]
        settings = {"folder": str(self.folder), "confine": confine, "hidden": hidden}
        with theirs, open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
            streams = {"stdin": theirs, "stdout": nowhere, "stderr": nowhere, "cwd": self.folder}
            self._root = start_python("autograder.run.fork_server", "root", settings, **streams)

    def branch(self, libraries: Sequence[str], scratch: Path, limits: Limits) -> socket.socket:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, contextlib.suppress(OSError):  # The first reply finds that it has ended.
            request = json.dumps([libraries, str(scratch), vars(limits)]).encode()
            socket.send_fds(self._socket, [request], [theirs.fileno()])
        return ours

    def warm_up(self, imports: Collection[str]) -> None:
        """Start to load these, while the grader does something else."""
        if self.can_fork:
            self.branch(_libraries_for(imports), self.folder / "probe", Limits()).close()

    def close(self) -> None:
        if self.can_fork:
            self._socket.close()
            self._root.wait()
        with contextlib.suppress(RecursionError):
            shutil.rmtree(self.folder, ignore_errors=True)


class Launcher:
    """Runs one child at a time, in a scratch folder of its own."""

    def __init__(self, server: ForkServer, limits: Limits) -> None:
        self._server, self._limits = server, limits
        self._branches: dict[tuple[str, ...], socket.socket] = {}
        self.scratch = Path(tempfile.mkdtemp(dir=server.folder))
        self._unconfined = None if server.can_fork else "confinement needs Linux"

    @property
    def unconfined(self) -> str:
        """Why children are not fully confined, if they are not."""
        if self._unconfined is None:
            self._branch(())
        return self._unconfined or ""

    def start(self, imports: Collection[str], files: Mapping[str, bytes]) -> Process:
        """A child whose folder holds `files`, and nothing that the last child left."""
        self._clear_scratch()
        for name, data in files.items():
            try:
                if (target := (self.scratch / name).resolve()).is_relative_to(self.scratch):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(data)
            except (OSError, ValueError) as error:  # A name may be one that this system refuses.
                if getattr(error, "errno", None) == errno.ENOSPC:
                    raise MachineFailure("the disk for temporary files is full") from None
        if not self._server.can_fork:
            where = {"scratch": str(self.scratch), "libraries": _libraries_for(imports)}
            return spawn("autograder.run.fork_server", "lone_child", vars(self._limits) | where)
        branch = self._branch(_libraries_for(imports))

        def wait() -> int:
            branch.send(b".")
            return _reply(branch)

        def fork(*streams: int) -> tuple[int, Callable[[], int]]:
            socket.send_fds(branch, [b"."], streams)
            return _reply(branch), wait

        return open_process(fork)

    def _branch(self, libraries: tuple[str, ...]) -> socket.socket:
        if libraries not in self._branches:
            branch = self._server.branch(libraries, self.scratch, self._limits)
            self._branches[libraries] = branch
            self._unconfined = _reply(branch)["unconfined"]
        return self._branches[libraries]

    def _clear_scratch(self) -> None:
        try:
            for path in list(self.scratch.iterdir()):
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        except (OSError, RecursionError):
            self.close()
            self.scratch = Path(tempfile.mkdtemp(dir=self._server.folder))

    def close(self) -> None:
        while self._branches:
            self._branches.popitem()[1].close()


def _libraries_for(imports: Collection[str]) -> tuple[str, ...]:
    """As few steps as may be, since a fork costs more for each parent above it."""
    wanted = set(imports) - {"scipy", "pandas"} if "sklearn" in imports else set(imports)
    return tuple(library for library in PRELOAD if library in wanted)


def _reply(branch: socket.socket) -> Any:
    if not (message := branch.recv(4096)):
        raise MachineFailure("the process that starts student code has ended")
    return json.loads(message)
