"""An accident costs only the exercise that it is in, with or without confinement."""

import os
import subprocess
import sys
import tempfile

import pytest

from tests.samples import CELLS, IMPORTS, OTHERS, RIGHT, entropy_that_first, notebook

ACCIDENTS = {
    "loop": ("while True: pass", "time limit of 0.5 s"),
    "stubborn_loop": (
        "while True:\n    try: sum(range(10**12))\n    except BaseException: pass",
        "time limit",
    ),
    "sleep": ("import time; time.sleep(1000)", "time limit"),
    "recursion": ("return entropy(labels)", "recursion limit"),
    "input": ("input('labels?')", "input()"),
    "sys_exit": ("import sys; sys.exit(0)", "`exit`"),
    "os_exit": ("import os; os._exit(0)", "ended the Python process"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed the Python interpreter"),
    "interrupt": ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "allocation": ("np.ones(2**28)", "memory limit of 1024 MB"),
    "flood": ("while True: print('x' * 1000)", "output limit of 5 MB"),
    "raw_flood": ("import os, time; os.write(1, bytes(6 * 2**20)); time.sleep(9)", "output limit"),
    "huge_array": ("return np.zeros(10**7)", "returned data"),
    "endless_generator": ("import itertools; return itertools.count()", "returned data"),
    "self_containing": ("a = []; a.append(a); return a", "returned data"),
    "huge_file": ("open('big', 'wb').write(bytes(30 * 2**20))", "file size limit of 20 MB"),
    "many_files": (
        "for i in range(10**6): open(str(i), 'wb').write(bytes(2**20))",
        "file size limit",
    ),
}
HARMLESS = {
    "breakpoint": "breakpoint()",
    "show": "import matplotlib.pyplot as plt; plt.show()",
    "prints": "print(labels)",
    "small_file": "open('notes.txt', 'w').write('x')",
    "thread": "import threading; t = threading.Thread(target=int); t.start(); t.join()",
    "pool": "import multiprocessing as m\nif len(labels) == 1: m.Pool(1).map(abs, [1])",
    "database": "import sqlite3; sqlite3.connect('db').execute('pragma user_version = 1')",
    "shelf": "import shelve\nif len(labels) == 1: shelve.open('shelf').close()",
    "copy": "import shutil; open('a', 'w').close(); shutil.copy('a', 'b'); shutil.copy2('a', 'c')",
}


@pytest.fixture(params=["confined", "portable"])
def mode(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setenv("AUTOGRADER_PORTABLE", "1")
    return request.param


def with_entropy(code):
    return notebook(IMPORTS, entropy_that_first(code), *OTHERS)


def test_in_a_function(grade, mode):
    done = grade(
        {f"{name}.ipynb": with_entropy(code) for name, (code, _) in ACCIDENTS.items()},
        "--time-limit",
        0.5,
    )
    for name, (_, message) in ACCIDENTS.items():
        assert message in done.exercise(name)["message"], name
        assert done.totals[name] == 8, name
    assert done.results["confined"] == (mode == "confined")
    assert done.out.count("without confinement") == (mode == "portable")


def test_harmless_habits_cost_nothing(grade, mode):
    done = grade({f"{name}.ipynb": with_entropy(code) for name, code in HARMLESS.items()})
    assert done.totals == dict.fromkeys(HARMLESS, 10)


def test_in_a_cell_of_its_own(grade):
    done = grade(
        {
            f"{name}.ipynb": notebook(IMPORTS, code.replace("return", "x ="), *CELLS[1:])
            for name, (code, _) in ACCIDENTS.items()
        },
        "--time-limit",
        0.5,
    )
    assert done.totals == dict.fromkeys(ACCIDENTS, 10)
    for name in ("loop", "os_exit", "crash", "allocation", "flood"):
        [failure] = done.students[name]["failed"]
        assert "cell 2 was left out" in failure
        assert ACCIDENTS[name][1] in failure


def test_without_the_solutions_independent_exercises_still_score(grade):
    work = RIGHT + "def conditional_entropy(feature, labels):\n    import os; os._exit(1)\n"
    done = grade({"a.py": work}, "--chapter", "entropy", solutions=None)
    assert done.exercise("a")["score"] == 2
    assert "students can see those cases" in done.out


def test_what_one_cell_wrote_is_not_charged_to_an_answer(grade):
    writes = "for i in range(15):\n    open(f'{i}.%s', 'wb').write(bytes(2**20))"
    slow = entropy_that_first("import time; time.sleep(0.01)")
    assert grade({"a.ipynb": notebook(IMPORTS, writes % "a", writes % "b", slow)}).totals == {
        "a": 2
    }


def test_a_notebook_of_crashes_is_given_up_and_listed(grade):
    crashes = [f"import os; os._exit({n})" for n in range(11)]
    reasons = grade({"a.ipynb": notebook(*crashes, *CELLS)}).students["a"]["attention"]
    assert "was not run to the end" in reasons[0]


def test_limits_can_be_changed(grade):
    work = {"a.ipynb": with_entropy("np.empty(2**25)")}
    assert grade(work).totals == {"a": 10}
    assert "memory limit of 100 MB" in grade(work, "--memory-limit", 100).exercise("a")["message"]


RIVAL = """import glob, os, signal, time
signal.alarm(120)  # In case the test is killed before it can end this.
while not (signs := glob.glob("autograder-*/*/spinning")): time.sleep(0.01)
while os.path.exists(signs[0]): pass"""


@pytest.mark.parametrize("how", ["spin()", "ThreadPoolExecutor().submit(spin).result()"])
def test_waiting_for_a_processor_does_not_count(grade, how, tmp_path, monkeypatch):
    """The answer needs 0.3 s of a processor that it shares with five busy processes."""
    spin = (
        "import os, time\nfrom concurrent.futures import ThreadPoolExecutor\n"
        "def spin():\n    time.spun = time.process_time() + 0.3\n"
        "    while time.process_time() < time.spun: pass\n"
        "if not hasattr(time, 'spun'):\n"
        "    open('spinning', 'w').close(); began = time.monotonic()\n"
        f"    {how}\n"
        "    os.remove('spinning'); assert time.monotonic() - began > 0.7, 'It never waited.'"
    )
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # Where the rivals look for the sign.
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rivals = [
        subprocess.Popen([sys.executable, "-Sc", RIVAL], start_new_session=True) for _ in range(5)
    ]
    try:
        assert grade({"a.ipynb": with_entropy(spin)}, "--time-limit", 0.7).totals == {"a": 10}
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_confinement_can_be_required(run, tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/a.py").write_text(RIGHT)
    command = ("grade", "class", "--out", "out", "--exercise", "entropy", "--require-confinement")
    monkeypatch.setenv("AUTOGRADER_PORTABLE", "1")
    refused = run(*command)
    assert refused.code == 2 and "cannot be confined" in refused.err
    monkeypatch.delenv("AUTOGRADER_PORTABLE")
    assert run(*command).code == 0


def test_the_scientific_libraries_work_when_confined(grade):
    code = """
    if len(labels) == 1:
        import pandas as pd, scipy.optimize, matplotlib.pyplot as plt
        from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
        from sklearn.datasets import load_iris
        from sklearn.model_selection import cross_val_score
        from sklearn.neighbors import KNeighborsClassifier
        forest = RandomForestClassifier(3, n_jobs=-1)
        X, y = load_iris(return_X_y=True)
        for model in (forest, KNeighborsClassifier(), HistGradientBoostingClassifier(max_iter=2)):
            cross_val_score(model, X, y, cv=2, n_jobs=-1, error_score="raise")
        plt.plot(pd.Series(labels)); plt.savefig("plot.png")
    """
    done = grade({"a.ipynb": with_entropy(code)}, "--exercise", "entropy", "--time-limit", 30)
    assert done.totals == {"a": 2}, done.exercise("a")["message"]
