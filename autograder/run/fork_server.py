"""The clean parent: it imports the libraries once, and forks a child for each job.

It is started afresh with a bare environment, so it has never held a key, a solution or a seed. Jobs
go straight to the children, so it never holds a student's work either.
"""

import contextlib
import ctypes
import gc
import importlib
import json
import os
import shutil
import signal
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any, NoReturn

from autograder.model.limits import MB
from autograder.run.child import serve
from autograder.run.wire import Wire

# A student's code can ask for these to be loaded here, unconfined, and for nothing else.
PRELOAD = {
    "matplotlib": ["matplotlib.pyplot"],
    "pandas": ["pandas"],
    "scipy": ["scipy.linalg", "scipy.special", "scipy.stats"],
    "sklearn": [
        f"sklearn.{part}"
        for part in ("ensemble", "linear_model", "metrics", "model_selection", "pipeline", "tree")
    ],
}
# Loaded early because a confined child cannot read this package, and workbooks import `check`.
_CHECKER = "autograder.student.checking"
_PR_SET_PDEATHSIG = 1


def fork_server(settings: dict[str, Any]) -> None:
    scratch, grader = Path(settings["scratch"]), socket.socket(fileno=os.dup(0))
    # These are loaded on first use, which would otherwise be once for every student.
    for module in ("numpy.ma", "numpy.linalg", "numpy.polynomial", "resource", "statistics"):
        importlib.import_module(module)
    importlib.import_module(_CHECKER)
    sandbox, excuse = _try_sandbox(scratch, settings)
    libc = ctypes.CDLL(None)
    try:
        grader.send(json.dumps({"unconfined": excuse}).encode())
        while True:
            message, descriptors, _, _ = socket.recv_fds(grader, 4096, 3)
            if not message:
                return
            request = json.loads(message)
            _preload(request["preload"])
            gc.freeze()  # So that a child's collections do not copy every shared page.
            if not (pid := os.fork()):
                grader.close()
                libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
                _become_child(descriptors, scratch, request, sandbox)
            for descriptor in descriptors:
                os.close(descriptor)
            try:
                grader.send(str(pid).encode())
                grader.recv(1)  # The grader has finished with the child, or has died.
            finally:
                for kill in (os.kill, os.killpg):
                    with contextlib.suppress(ProcessLookupError):
                        kill(pid, signal.SIGKILL)
                status = os.waitpid(pid, 0)[1]
            grader.send(str(os.waitstatus_to_exitcode(status)).encode())
    finally:
        shutil.rmtree(scratch.parent, ignore_errors=True)


def _preload(packages: list[str]) -> None:
    """Before the clock starts, so that an import inside a function costs the student no time."""
    for module in (module for package in packages for module in PRELOAD.get(package, [])):
        with contextlib.suppress(ImportError):
            importlib.import_module(module)


def _try_sandbox(scratch: Path, settings: dict[str, Any]) -> tuple[Any, str]:
    if not settings["confine"]:
        return None, "confinement is turned off"
    try:
        from autograder.run.sandbox import Sandbox

        sandbox = Sandbox(scratch, [Path(path) for path in settings["hidden"]])
    except Exception as error:
        return None, str(error)
    if not (pid := os.fork()):
        try:
            sandbox.enter()
            os._exit(0)
        finally:
            os._exit(1)
    return (None, "the kernel refused the rules") if os.waitpid(pid, 0)[1] else (sandbox, "")


def _become_child(descriptors: list[int], scratch: Path, request: Any, sandbox: Any) -> NoReturn:
    try:
        os.setsid()
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
            os.close(descriptor)
        _settle(scratch, request)
        if sandbox:
            sandbox.enter()
        serve(Wire())
    finally:
        os._exit(1)


def lone_child(settings: dict[str, Any]) -> None:
    """Where forking is impossible or unsafe, each job has a process of its own."""
    threading.Thread(target=_die_with, args=[os.getppid()], daemon=True).start()
    importlib.import_module(_CHECKER)
    _preload(settings["preload"])
    _settle(Path(settings["scratch"]), settings)
    serve(Wire())


def _die_with(parent: int) -> None:
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        synchronize, forever = 0x100000, -1
        kernel.WaitForSingleObject(kernel.OpenProcess(synchronize, False, parent), forever)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)


def _settle(scratch: Path, limits: dict[str, Any]) -> None:
    os.chdir(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    limit_resources(limits)


def limit_resources(limits: dict[str, Any]) -> None:
    if sys.platform == "win32":
        return
    import resource

    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: int(limits["file_mb"] * MB)}
    if sys.platform == "linux":
        with Path("/proc/self/statm").open("rb") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        caps[resource.RLIMIT_AS] = used + int(limits["memory_mb"] * MB)
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError):  # The system's own limit is already lower.
            resource.setrlimit(kind, (cap, cap))
