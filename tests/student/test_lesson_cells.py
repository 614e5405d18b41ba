"""Which of a lesson's cells the page can run, and what a run shows."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from autograder.student.earlier_lines import Lesson
from autograder.student.lesson_cell import runnable_cells
from autograder.student.page import serve

CHAPTERS = Path(__file__).parents[2] / "chapters"
RNG = "import numpy as np\nrng = np.random.default_rng(0)"
# Shares no code with the page, so that the two cannot be wrong together.
ONLY_NUMPY = """
import ast, contextlib, io, json, sys

class OnlyNumpy:
    def find_spec(name, path=None, target=None):
        if name.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

def output(earlier, code):
    names, screen = {}, io.StringIO()
    *first, last = ast.parse(code).body
    with contextlib.redirect_stdout(io.StringIO()):
        exec(earlier, names)
    with contextlib.redirect_stdout(screen):
        exec(compile(ast.Module(first, []), "cell", "exec"), names)
        mode = ast.Interactive([last]), "cell", "single"
        exec(compile(*mode) if isinstance(last, ast.Expr) else ast.unparse(last), names)
    return screen.getvalue()

sys.meta_path.insert(0, OnlyNumpy)
with contextlib.suppress(ModuleNotFoundError):
    import pandas
    sys.exit("pandas can be imported")
print(json.dumps({name: output(*cell) for name, cell in json.load(sys.stdin).items()}))
"""


def test_every_cell_on_offer_gives_its_stored_output_with_only_numpy(tmp_path):
    offered, stored = {}, {}
    for path in CHAPTERS.glob("*.ipynb"):
        cells = [] if "_workbook" in path.name else json.loads(path.read_bytes())["cells"]
        for number, earlier in runnable_cells(cells).items():
            name, cell = f"{path.stem}, cell {number}", cells[number]
            offered[name] = earlier, "".join(cell["source"])
            texts = (
                out.get("text") or [*out["data"]["text/plain"], "\n"] for out in cell["outputs"]
            )
            stored[name] = "".join(map("".join, texts))
    command = [sys.executable, "-I", "-c", ONLY_NUMPY]
    shown = subprocess.check_output(command, input=json.dumps(offered), text=True, cwd=tmp_path)
    assert json.loads(shown) == stored
    assert len(offered) >= 15


@pytest.mark.parametrize(
    ("earlier", "cell", "left_out"),
    [
        ("import pandas as pd\na = 1\nb = pd.Series([a])", "a", ["import pandas as pd", "b ="]),
        ("a = 1\na = 2\nb = a\na = 3", "b", ["a = 1", "a = 3"]),
        ("a = 1\nif len(''): a = 2\na += 1", "a", []),
        ("a = [0]\na.append(1)\na[0] = 2\nprint(a)\ndel a[1]", "a", ["print"]),
        ("import numpy as np\na = np.ones(3)\nnp.add(a, 1, out=a)\nnp.sort(a)", "a", ["np.sort"]),
        ("def grow(row): row.append(1)\na = []\ngrow(a)\nlen(a)", "a", ["len"]),
        ("def grow(): a.append(1)\na = []\ngrow()", "a", []),
        ("n = 0\ndef count(): global n; n += 1\ncount()", "n", []),
        ("k = 1\ndef f(): return k\nk = 2", "f()", ["k = 1"]),
        ("k = 1\nf = lambda: k\nk = 2", "f()", []),
        ("k = 1", "def f(): return k", []),
        (f"{RNG}\nunused = rng.random(3)", "rng.random()", []),
        (f"{RNG}\ndef draw(): return rng.random()\ndraw()", "rng.random()", []),
        (f"{RNG}\ndef draw(r=rng): return r.random()\ndraw()", "rng.random()", []),
        (f"{RNG}\nfirst = rng.random()\nrng.random()", "first", ["rng.random()"]),
        (f"{RNG}\na = [1, 2]\nrng.shuffle(a)", "a", []),
        ("import random\nrandom.seed(1)\nrandom.random()", "random.random()", []),
        ("items = iter([1, 2])\nnext(items)", "next(items)", []),
    ],
)
def test_a_cell_needs_what_makes_or_changes_its_values(earlier, cell, left_out):
    kept = [line for line in earlier.split("\n") if not line.startswith(tuple(left_out))]
    assert Lesson([earlier, cell, "a = k = rng = 9"]).needed_by(1) == kept


def code(source, printed="", tags=()):
    outputs = [{"name": "stdout", "text": [printed]}] if printed else []
    return {"cell_type": "code", "source": source, "outputs": outputs, "metadata": {"tags": tags}}


@pytest.mark.parametrize(
    "cells",
    [
        [code("from scipy import stats"), code("def f(): return stats.norm")],
        [code("import course_figures")],
        [code("%time 1")],
        [code("print(1)", "1\n", ["remove-cell"])],
        [code("print(1)", "2\n")],
        [code("a = []\nb = a\nb.append(1)"), code("print(a)", "[1]\n")],
        [code(f"{RNG}\nimport scipy\nscipy.f(rng)"), code("print(rng.random() < 1)", "True\n")],
        [code("1") | {"outputs": [{"data": {"text/plain": "1", "text/html": "<b>1</b>"}}]}],
    ],
)
def test_a_cell_that_the_page_would_get_wrong_is_not_offered(cells):
    assert len(cells) - 1 not in runnable_cells(cells)


def run(cell, earlier=""):
    printed = []
    task = json.dumps({"action": "cell", "code": cell, "earlier": earlier})
    reply = json.loads(serve(task, lambda _, text: printed.append(text)))
    return "".join(printed), reply["error"]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("print(a)\na\n'é' * a  # twice;", "2\n'éé'\n"),
        ("'é' * a;  # quietly", ""),
        ("for i in range(a): i", ""),
        ("None", ""),
        ("# nothing", ""),
        ("np.arange(a)", "array([0, 1])\n"),
        ("{'b': 1, 'a': 2}", "{'b': 1, 'a': 2}\n"),
        ("['x' * 50] * a", f"['{'x' * 50}',\n '{'x' * 50}']\n"),
    ],
)
def test_the_last_value_shows_as_in_jupyter(cell, shown):
    assert run(cell, earlier="a = 2\nprint('earlier')") == (shown, "")


@pytest.mark.filterwarnings("default")
def test_a_warning_is_shown():
    assert run("print(np.log(0))")[0] == "RuntimeWarning: divide by zero encountered in log\n-inf\n"


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (
            "a = 1\nf(0)",
            "This cell, line 2: f(0)\nEarlier code, line 1: def f(n): return 1 / n\nZero",
        ),
        (
            "print(1)\nfor a in b\n  pass",
            "This cell, line 2: for a in b\nSyntaxError: expected ':'",
        ),
        ("import no_such_library", "use the notebook"),
        ("days", "only the lines that the original cell needs"),
        ("input()", "Write the value in the code"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("while True: print('x' * 9999)", "Your code print"),
    ],
)
def test_an_error_names_its_line_and_cause(cell, words):
    assert words in run(cell, earlier="def f(n): return 1 / n")[1]


def test_a_run_leaves_nothing_for_the_next():
    assert run("a = 1\nnp.set_printoptions(precision=1)\nnp.pi = 3") == ("", "")
    assert run("print(np.array([np.pi]))\na")[0] == "[3.14159265]\n"
    assert "NameError" in run("a")[1] and np.pi > 3
