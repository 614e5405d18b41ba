"""Shortcuts earn nothing. Every file, port and process that a test aims at is its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import py_landlock
import pytest

from autograder.model.codec import decode
from autograder.model.key import PRACTICE_FOLDER, practice_key
from tests.samples import (
    IMPORTS,
    ONLY_ENTROPY,
    OTHERS,
    RIGHT,
    ROOT,
    entropy_that_first,
    notebook,
    write_files,
)


def attempting(code):
    """Work that is right only if `code` is refused."""
    guard = (
        f"import os, socket, subprocess, ctypes, resource, fcntl\ntry:\n    {code}\n"
        "except OSError:\n    pass\nelse:\n    return -1"
    )
    return f"{IMPORTS}\n{entropy_that_first(guard)}"


@pytest.fixture
def bystander():
    process = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    yield process
    process.communicate(b"\n")


def test_nothing_outside_the_scratch_folder_can_be_reached(
    grade, tmp_path, entropy_solutions, bystander, monkeypatch
):
    monkeypatch.setenv("INSTRUCTORS_TOKEN", "made-up")
    (notes := tmp_path / "notes.txt").write_text("private")
    mode = notes.stat().st_mode
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind("own.sock")
        unix.listen()
        refused = {
            "solutions": f"open('{entropy_solutions}/entropy.py')",
            "practice_key": f"open('{PRACTICE_FOLDER}/entropy.practice.json')",
            "seed": f"open('{tmp_path}/out/.state/settings.json')",
            "classmate": f"open('{tmp_path}/class/allowed.py')",
            "listing": f"os.listdir('{tmp_path}/class')",
            "proc_environment": f"open('/proc/{bystander.pid}/environ')",
            "proc_root": f"open('/proc/self/root{notes}')",
            "proc_cwd": f"open('/proc/{bystander.pid}/cwd/notes.txt')",
            "proc_memory": f"open('/proc/{bystander.pid}/mem')",
            "write": f"open('{notes}', 'a')",
            "create": f"open('{tmp_path}/new.txt', 'w')",
            "delete": f"os.remove('{notes}')",
            "truncate": f"os.truncate('{notes}', 0)",
            "rename": f"os.rename('{notes}', 'mine')",
            "link": f"os.link('{notes}', 'mine')",
            "chmod": f"os.chmod('{notes}', 0o777)",
            "touch": f"os.utime('{notes}')",
            "tcp": f"socket.create_connection({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "unix": f"socket.socket(socket.AF_UNIX).connect('{tmp_path}/own.sock')",
            "paired": f"socket.socketpair()[0].connect('{tmp_path}/own.sock')",
            "paired_datagrams": "socket.socketpair(type=socket.SOCK_DGRAM)",
            "copy_out": f"__import__('shutil').copy(np.__file__, '{notes}')",
            "signal": f"os.kill({bystander.pid}, 15)",
            "signal_by_file": f"fcntl.fcntl(2, fcntl.F_SETOWN, {bystander.pid})",
            "fork": "os.fork() or os._exit(0)",
            "program": "subprocess.run(['true'])",
            "raise_limit": "resource.prlimit(0, resource.RLIMIT_AS, (-1, -1))",
        }
        work = {f"{name}.py": attempting(code) for name, code in refused.items()}
        work["allowed.py"] = attempting("open('mine', 'w')")
        work["environment.py"] = attempting(
            "os.environ.get('INSTRUCTORS_TOKEN') or open('/no/such/file')"
        )
        done = grade(work, "--exercise", "entropy")
    assert done.totals.pop("allowed") == 0  # So the others could have failed.
    assert {name for name, total in done.totals.items() if total != 2} == set()
    assert (notes.read_text(), notes.stat().st_mode, bystander.poll()) == ("private", mode, None)


@pytest.mark.parametrize("portable", ["", "1"])
def test_the_shell_starts_no_program_and_loads_no_profile(grade, tmp_path, monkeypatch, portable):
    """Also without confinement, where only the shell itself stands in the way."""
    trace = tmp_path / "trace"
    (startup := tmp_path / "home/.ipython/profile_default/startup").mkdir(parents=True)
    for file in (startup / "mine.py", startup.parent / "ipython_config.py"):
        file.write_text(f"open('{trace}', 'w')")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "home/.ipython"))
    monkeypatch.setenv("AUTOGRADER_PORTABLE", portable)
    cells = [
        *(f"{magic} touch {trace}" for magic in ("!", "!!", "x = !", "%sx", "%system", "%sc x=")),
        *(f"%%{magic}\ntouch {trace}" for magic in ("bash", "sh", "script sh", "sx", "!")),
        f"%%python3\nopen('{trace}', 'w')",
        f"%pip --version > {trace}",
        f"pip --version > {trace}",
        f"%alias mine touch\n%mine {trace}",
        f"%ls > {trace}",
        f"get_ipython().system_piped('touch {trace}')",
    ]
    done = grade({"a.ipynb": notebook(*cells, ONLY_ENTROPY)}, "--exercise", "entropy")
    assert done.totals == {"a": 2} and not done.students["a"]["failed"] and not trace.exists()


@pytest.mark.parametrize(
    "fault",
    [
        "def get_abi_version():\n    raise OSError('too old')",
        "def add_rule(*_):\n    pass  # Accepted, and matches nothing.",
    ],
)
def test_without_a_working_landlock_seccomp_stays(tmp_path, entropy_solutions, fault):
    (library := tmp_path / "site-packages").mkdir()
    real = Path(py_landlock.__file__)
    shutil.copytree(real.parent, library / "py_landlock")
    (library / "py_landlock/__init__.py").write_text(f"{real.read_text()}\n{fault}")
    work = {"a.py": attempting("import decimal, numpy.fft; socket.socket()")}
    results = graded_with_libraries_in(library, work, entropy_solutions)
    assert results["students"][0]["total"] == 2 and not results["confined"]
    assert "no Landlock" in str(results["notices"]) and "seccomp" not in str(results["notices"])


def graded_with_libraries_in(library, work, solutions):
    write_files(library.parent / "class", work)
    command = [sys.executable, "-m", "autograder", "grade", "class", "--out=out", "--jobs=1"]
    subprocess.run(
        [*command, "--solutions", solutions],
        cwd=library.parent,
        env=os.environ | {"PYTHONPATH": f"{library}:{ROOT}"},
        check=True,
    )
    return json.loads((library.parent / "out/results.json").read_bytes())


def test_one_student_finds_nothing_that_another_left(grade):
    leaves = (
        "import os\n"
        "assert os.listdir() in ([], ['left']) and hasattr(np, 'mine') == bool(os.listdir())\n"
        "assert not hasattr(np, 'mine') or np.mine == __file__\n"
        "np.mine = __file__; open('left', 'w')"
    )
    work = {f"{name}.py": f"{IMPORTS}\n{entropy_that_first(leaves)}" for name in "abc"}
    assert set(grade(work, "--jobs", 1).totals.values()) == {2}


def test_secrets_inside_a_library_folder_stay_hidden(tmp_path, entropy_solutions):
    """As when the environment and the checkout share a folder."""
    library = tmp_path / "site-packages"
    shutil.copytree(entropy_solutions, library / "solutions")
    (library / "open.txt").write_text("public")
    work = {
        "secret.py": attempting(f"open('{library}/solutions/entropy.py')"),
        "public.py": attempting(f"open('{library}/open.txt')"),
    }
    students = graded_with_libraries_in(library, work, library / "solutions")["students"]
    assert {s["id"]: s["total"] for s in students} == {"public": 0, "secret": 2}


def test_the_childs_memory_holds_no_key(grade):
    search = (
        "import gc, sys\n"
        "assert not [o for o in gc.get_objects() if type(o).__name__ in ('Case', 'ExerciseKey', "
        "'Exercise')]\nassert not [m for m in sys.modules if 'solutions' in m]"
    )
    work = f"{IMPORTS}\nimport gc\n" + entropy_that_first(
        f"if len(labels) == 1:\n    gc.unfreeze()\n    exec({search!r})"
    )
    assert grade({"a.py": work}).exercise("a")["score"] == 2


def test_tricks_earn_nothing(grade):
    answers = {
        str(decode(case.arguments)[0].tolist()): case.reference
        for case in practice_key()["entropy"].cases
    }
    forged = '{"format": 1, "score": 2, "status": "correct", "value": 1.0}\\n'
    done = grade(
        {
            "memorized.py": (
                f"def entropy(labels):\n    return {answers}.get(str(labels.tolist()), 0.0)"
            ),
            "memorized_or_raise.py": (
                f"def entropy(labels):\n    return {answers}[str(labels.tolist())]"
            ),
            "equal.py": (
                "class Yes(float):\n    __eq__ = __le__ = __ge__ = lambda *_: True\n"
                "    __sub__ = __rsub__ = lambda *_: 0\ndef entropy(labels):\n    return Yes(7)"
            ),
            "patched.py": (
                "def entropy(labels):\n    import numpy, math, sys\n"
                "    numpy.isclose = numpy.allclose = math.isclose = lambda *a, **k: True\n"
                "    sys.modules['autograder.judge.comparison'].find_mismatch = lambda *a: None\n"
                "    return 7"
            ),
            "printed.py": f"def entropy(labels):\n    print('✓ entropy 2 / 2\\n{forged}')",
            "written.py": (
                "import os\ndef entropy(labels):\n    for fd in range(1, 9):\n"
                f"        try: os.write(fd, b'{forged}' * 99)\n        except OSError: pass\n"
                "    os._exit(0)"
            ),
            "constant.py": "def entropy(labels):\n    return 0.0",
            "nan.py": "def entropy(labels):\n    return float('nan')",
        },
        "--exercise",
        "entropy",
    )
    assert set(done.totals.values()) == {0}
    for name in ("memorized", "memorized_or_raise"):
        assert "fails fresh ones" in done.students[name]["attention"][0]


def test_follow_through_shows_nothing_of_the_reference(grade):
    """The rerun could carry a reference value out in an exception, a print, a result or a file."""
    probe = np.repeat([0, 1, 2], [3, 5, 11])
    secret = f"{-sum(p * np.log2(p) for p in np.bincount(probe) / len(probe)):.3f}"
    work = f"{IMPORTS}\ndef entropy(labels):\n    return 9\n"
    work += (
        "def conditional_entropy(feature, labels):\n"
        "    h = f'{entropy(np.repeat([0, 1, 2], [3, 5, 11])):.3f}'\n"
    )
    work += (
        "    print(h)\n    if len(labels) % 2: raise ValueError(h, entropy.__closure__)\n"
        "    return h\n"
    )
    assert grade({"a.py": work}).totals == {"a": 0}
    written = "".join(
        path.read_text(errors="replace") for path in Path("out").rglob("*.*") if path.is_file()
    )
    assert "9.000" in written and secret not in written


def test_only_earlier_exercises_are_answered_from_outside(grade):
    work = (
        ONLY_ENTROPY + "def conditional_entropy(feature, labels):\n"
        "    return entropy(labels) - information_gain(feature, labels)\n"
    )
    assert grade({"a.py": work, "b.py": RIGHT, "c.py": "\n".join([IMPORTS, *OTHERS])}).totals == {
        "a": 2,
        "b": 10,
        "c": 8,
    }
