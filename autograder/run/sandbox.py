"""Confinement on Linux: Landlock for files, seccomp for everything else.

Both rule sets are built in a clean parent, and each child only switches them on.
"""

import ctypes
import errno
import importlib
import os
import socket
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from autograder.run.making_do import make_do

_SYSTEM = (
    "/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/etc/ld.so.cache",
    "/usr/share/zoneinfo", "/usr/share/fonts", "/dev/urandom", "/sys/devices/system/cpu",
)  # fmt: skip
_ALL_OF_ABI_1 = (1 << 13) - 1
# Anything else fails: sockets, new processes, signals to others, tracing, chmod, links, mounts.
_HARMLESS = """
    read readv pread64 write writev pwrite64 close lseek dup dup2 dup3 pipe pipe2 fsync fdatasync
    ftruncate stat lstat fstat newfstatat statx access faccessat readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 mmap munmap mremap mprotect madvise brk mbind membarrier futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    pause poll ppoll select pselect6 nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrlimit getrandom getpid gettid getuid geteuid getgid
    getegid getcpu uname sysinfo sched_yield sched_getaffinity exit exit_group
    sendfile flock umask
"""
_FOR_ASYNCIO = "epoll_create1 epoll_ctl epoll_wait epoll_pwait recvfrom getsockname getpeername"
_CLONE_THREAD, _F_SETLKW, _F_DUPFD_CLOEXEC, _FIOCLEX, _FIONBIO = 0x10000, 7, 1030, 0x5451, 0x5421
# Too new for libseccomp 2.4 to know by name. They have these numbers on every architecture.
_CLONE3, _FACCESSAT2 = 435, 439
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Sandbox:
    def __init__(self, hidden: Sequence[Path]) -> None:
        self._hidden = [path.resolve() for path in hidden]
        self._prctl = ctypes.CDLL(None, use_errno=True).prctl
        self._prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
        self._has_landlock, self._ruleset = True, -1
        self._filter: _Program | None = None

    def probe(self, scratch: Path) -> str:
        """Try each layer in a child, keep those that work, and say what is missing."""
        scratch.mkdir()
        missing = []
        try:
            self.prepare(scratch)
            works = self._passes(lambda: _use_files(scratch))
            os.close(self._ruleset)
            if not works:
                raise OSError("its rules do not work on the file system that Python is on")
        except Exception as error:
            self._has_landlock = False
            missing.append(f"no Landlock, which guards your files: {error}")
        try:
            self._filter = _call_filter()
            self.prepare(scratch)
            if not self._passes(lambda: importlib.import_module("cmath")):
                raise OSError("the kernel refused its filter")
        except Exception as error:
            self._filter = None
            missing.append(f"no seccomp, which guards your network: {error}")
        if self._has_landlock:
            os.close(self._ruleset)
        return "; ".join(missing)

    def _passes(self, test: Callable[[], Any]) -> bool:
        if not (pid := os.fork()):
            try:
                self.enter()
                test()
                os._exit(0)
            finally:
                os._exit(1)
        return not os.waitpid(pid, 0)[1]

    def prepare(self, scratch: Path) -> None:
        self._scratch = scratch
        if self._has_landlock:
            self._ruleset = _file_rules(scratch, self._hidden)

    def enter(self) -> None:
        # In this order, so that the filter need not know of Landlock's system calls.
        self._set(_PR_SET_NO_NEW_PRIVS, 1, 0)
        if self._has_landlock:
            sys.modules["py_landlock"].restrict_self(self._ruleset, None)
            os.close(self._ruleset)
        if self._filter:
            self._set(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._filter))
            make_do(self._scratch)

    def _set(self, option: int, first: int, second: int) -> None:
        if self._prctl(option, first, second, 0, 0):
            raise OSError(ctypes.get_errno(), "prctl failed")


def _use_files(scratch: Path) -> None:
    """On some file systems a rule is accepted and matches nothing, and no import would work."""
    importlib.import_module("numpy.fft")
    importlib.import_module("colorsys")
    Path(np.__file__).read_bytes()
    for folder in filter(os.path.isdir, sys.path):
        os.listdir(folder)  # noqa: PTH208
    (scratch / "file").write_bytes(b".")


def _file_rules(scratch: Path, hidden: Sequence[Path]) -> int:
    import py_landlock as landlock
    from py_landlock import AccessFs

    abi = landlock.get_abi_version()
    newer = (AccessFs.REFER if abi >= 2 else 0) | (AccessFs.TRUNCATE if abi >= 3 else 0)
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(_ALL_OF_ABI_1 | newer))
    read = AccessFs.READ_FILE | AccessFs.READ_DIR
    write = (
        AccessFs.WRITE_FILE | AccessFs.MAKE_REG | AccessFs.MAKE_DIR
        | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
    )  # fmt: skip
    rules = {scratch: read | write | newer}
    rules[Path(os.devnull)] = AccessFs.READ_FILE | AccessFs.WRITE_FILE
    libraries = {Path(path).resolve() for path in [*sys.path, f"{sys.base_prefix}/lib", *_SYSTEM]}
    # Some installers fill an environment with links to a cache.
    links = [p for folder in sys.path if Path(folder).is_dir() for p in Path(folder).iterdir()]
    targets = (link.resolve() for link in links if link.is_symlink())
    libraries |= {path for path in targets if not any(map(path.is_relative_to, hidden))}
    for path, is_whole in _readable(libraries, hidden):
        whole = read if path.is_dir() else AccessFs.READ_FILE
        rules[path] = whole if is_whole else AccessFs.READ_DIR
    for path, access in rules.items():
        descriptor = os.open(path, os.O_PATH)
        landlock.add_rule(ruleset, landlock.PathBeneathAttr(access, descriptor))
        os.close(descriptor)
    return ruleset


def _readable(paths: Iterable[Path], hidden: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
    """Landlock can only grant, so a folder that holds a secret is granted piece by piece."""
    above_a_secret = {parent for secret in hidden for parent in secret.parents}
    for path in paths:
        if path in above_a_secret:
            yield path, False
            yield from _readable([part for part in path.iterdir() if not part.is_symlink()], hidden)
        elif path not in hidden and path.exists():
            yield path, True


def _call_filter() -> _Program:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in [*_HARMLESS.split(), *_FOR_ASYNCIO.split()]:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(seccomp.ALLOW, name)
    rules.add_rule(seccomp.ALLOW, _FACCESSAT2)

    def allow(name: str, *conditions: tuple[int, ...]) -> None:
        rules.add_rule(seccomp.ALLOW, name, *(seccomp.Arg(*each) for each in conditions))

    # Before Landlock's third version, opening a readable file with O_TRUNC would empty it.
    for mask, value in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        allow("openat", (2, seccomp.MASKED_EQ, mask, value))
    # Threads, but not processes. The C library falls back from clone3, whose flags we cannot see.
    allow("clone", (0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), _CLONE3)
    allow("prlimit64", (2, seccomp.EQ, 0))  # Read a limit, but never raise one.
    allow("fcntl", (1, seccomp.LE, _F_SETLKW))  # Not F_SETOWN, which would send signals.
    allow("fcntl", (1, seccomp.EQ, _F_DUPFD_CLOEXEC))
    allow("ioctl", (1, seccomp.EQ, _FIOCLEX))
    allow("ioctl", (1, seccomp.EQ, _FIONBIO))
    # An event loop wakes itself through a pair of sockets. A stream pair can reach nothing else.
    stream = 1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM
    allow("socketpair", (0, seccomp.EQ, socket.AF_UNIX), stream)
    allow("sendto", (4, seccomp.EQ, 0))
    rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), "listxattr")  # `shutil.copy2` accepts this one.
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        instructions = file.read()
    return _Program(len(instructions) // 8, instructions)
