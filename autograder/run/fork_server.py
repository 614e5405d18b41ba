"""The clean parents: they import the libraries once, and fork a child for each run of a notebook.

A fork costs more the more its parent holds. So the parents form a tree: the root holds NumPy and
IPython, and each step down adds one library. A worker gets a branch of its own from the parent
that holds just what a notebook imports, and that branch forks the children.

The root is started afresh with a bare environment, so none has ever held a key, a solution or a
seed. Cells go straight to the children, so none holds a student's work either.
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
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.run.launch import PRELOAD
from autograder.run.rehearsal import rehearse
from autograder.run.session import Session
from autograder.run.shell import Shell
from autograder.run.usage import limit_resources
from autograder.run.wire import Wire

# Loaded early because a confined child cannot read this package, and workbooks import `check`.
_FOR_WORKBOOKS = (
    "autograder.student.checking",
    "autograder.student.installed",
    "autograder.student.workspace",
)
# These are loaded on first use, which would otherwise be once for every student.
_USED_LATE = ("bdb", "numpy.ma", "numpy.linalg", "numpy.polynomial", "statistics", "subprocess")
_PR_SET_PDEATHSIG, _COLLAPSE, _LARGE_PAGE = 1, 25, 2 << 20


def root(settings: dict[str, Any]) -> None:
    folder, inbox = Path(settings["folder"]), socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)
    try:
        _Parent(_ready_shell(folder), *_sandbox(folder, settings)).serve(inbox)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _ready_shell(folder: Path) -> Shell:
    for module in (*_FOR_WORKBOOKS, *_USED_LATE):
        importlib.import_module(module)
    return Shell.make(folder / "ipython")


def _sandbox(folder: Path, settings: dict[str, Any]) -> tuple[Any, str]:
    if not settings["confine"]:
        return None, "confinement is turned off"
    from autograder.run.sandbox import Sandbox

    sandbox = Sandbox([folder, *map(Path, settings["hidden"])])
    return sandbox, sandbox.probe(folder / "probe")


class _Parent:
    def __init__(self, shell: Shell, sandbox: Any, unconfined: str) -> None:
        self.shell, self.sandbox, self.unconfined = shell, sandbox, unconfined
        self.libc = ctypes.CDLL(None)
        self.below: dict[str, socket.socket] = {}

    def serve(self, inbox: socket.socket, library: str = "") -> None:
        """Pass each request down the tree, or give it a branch here. It comes with a socket."""
        _preload([library])
        self.is_ready = False
        while True:
            message, descriptors, _, _ = socket.recv_fds(inbox, 1 << 16, 1)
            if not message:
                break
            libraries, *settings = json.loads(message)
            with socket.socket(fileno=descriptors[0]) as worker:
                if not libraries:
                    self.get_ready()
                    self.fork([inbox], self.branch, worker, *settings)
                    continue
                if (first := libraries[0]) not in self.below:
                    self.below[first], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                    with theirs:
                        self.fork([inbox, worker], self.serve, theirs, first)
                rest = json.dumps([libraries[1:], *settings]).encode()
                socket.send_fds(self.below[first], [rest], descriptors)
        for link in self.below.values():
            link.close()
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()

    def get_ready(self) -> None:
        """Once, and only in a parent whose own libraries are all that some notebook needs."""
        if not self.is_ready:
            self.is_ready = True
            gc.freeze()  # So that a collection does not copy every shared page.
            rehearse(self.shell)
            self.use_large_pages()

    def use_large_pages(self) -> None:
        """A fork copies the table of pages, and an exit clears it. Old kernels just refuse."""
        for line in Path("/proc/self/maps").read_text().splitlines():
            span, access, _, _, _, *name = line.split()
            if access == "rw-p" and name in ([], ["[heap]"]):
                start, end = (int(address, 16) for address in span.split("-"))
                # One by one, since the kernel gives up at the first that it cannot make.
                for page in range(start + -start % _LARGE_PAGE, end - _LARGE_PAGE + 1, _LARGE_PAGE):
                    self.libc.madvise(*map(ctypes.c_size_t, (page, _LARGE_PAGE)), _COLLAPSE)

    def fork(self, others: list[socket.socket], job: Callable[..., Any], *arguments: Any) -> int:
        if pid := os.fork():
            return pid
        try:
            for link in [*others, *self.below.values()]:
                link.close()
            self.below = {}
            job(*arguments)
        finally:
            os._exit(1)

    def branch(self, worker: socket.socket, scratch: str, limits: dict[str, Any]) -> None:
        """Fork one child at a time for a worker."""
        os.chdir(scratch)
        os.environ.update(HOME=scratch, TMPDIR=scratch)
        if self.sandbox:
            self.sandbox.prepare(Path(scratch))
        limit_resources(limits)
        gc.freeze()
        gc.enable()
        worker.send(json.dumps({"unconfined": self.unconfined}).encode())
        while True:
            message, streams, _, _ = socket.recv_fds(worker, 4096, 3)
            if not message:
                return
            pid = self.fork([worker], self.child, streams)
            for stream in streams:
                os.close(stream)
            try:
                worker.send(str(pid).encode())
                worker.recv(1)  # The worker has finished with the child, or has died.
            finally:
                os.kill(pid, signal.SIGKILL)
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(pid, signal.SIGKILL)
                status = os.waitpid(pid, 0)[1]
            worker.send(str(os.waitstatus_to_exitcode(status)).encode())

    def child(self, streams: list[int]) -> None:
        self.libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        os.setsid()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        if self.sandbox:
            self.sandbox.enter()
        Session(Wire(), self.shell).serve()


def _preload(libraries: list[str]) -> None:
    """Before the clock starts, so that importing them costs the student no time."""
    for module in (module for library in libraries for module in PRELOAD.get(library, [])):
        with contextlib.suppress(Exception):  # The student's own import will say what is wrong.
            importlib.import_module(module)


def lone_child(settings: dict[str, Any]) -> None:
    """Where forking is impossible or unsafe, each run has a process of its own."""
    threading.Thread(target=_die_with, args=[os.getppid()], daemon=True).start()
    wire, scratch = Wire(), settings["scratch"]
    shell = Shell.make(Path(scratch).parent / "ipython")
    _preload(settings["libraries"])
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch)
    limit_resources(settings)
    gc.enable()
    Session(wire, shell).serve()


def _die_with(parent: int) -> None:
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        synchronize, forever = 0x100000, -1
        kernel.WaitForSingleObject(kernel.OpenProcess(synchronize, False, parent), forever)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)
