"""A download's `%%answer` cells in a grading run, and its set-up cell."""

import subprocess
import sys
from pathlib import Path

import pytest

from autograder.model.version import WHEEL
from tests.samples import (
    CONDITIONAL,
    ENTROPY,
    GAIN,
    RATIO,
    entropy_that_first,
    notebook,
    write_files,
    zipped,
)
from web.extension.workbench import SETUP

RIGHT = {
    "entropy": ENTROPY,
    "conditional_entropy": CONDITIONAL,
    "information_gain": GAIN,
    "gain_ratio": RATIO,
}


def download(**changed):
    pairs = [(f"%%answer {n}\n{code}", f'check("{n}")') for n, code in (RIGHT | changed).items()]
    return notebook(SETUP, *(cell for pair in pairs for cell in pair))


def test_a_mistake_is_charged_once_and_is_cited_by_its_line(grade):
    failing = entropy_that_first("1 / 0")
    done = grade(
        {
            "nats.ipynb": download(entropy=ENTROPY.replace("log2", "log")),
            "raises.ipynb": download(entropy=f"\n# One\n{failing}"),
            "unfinished.ipynb": download(entropy="import math\ndef entropy(labels)\n    return 1"),
        }
    )
    assert done.totals == {"nats": 8.5, "raises": 8, "unfinished": 8}
    assert done.exercise("nats", "conditional_entropy")["follow_through"] == ["entropy"]
    assert "cell 2, line 5: 1 / 0" in done.exercise("raises")["message"]
    assert (
        "Syntax error in unfinished.ipynb, cell 2, line 3" in done.exercise("unfinished")["message"]
    )
    feedback = Path("out/feedback/raises.html").read_text(encoding="utf-8")
    assert "return_counts" in feedback and "%%answer" not in feedback


def test_a_cell_that_fails_or_never_ends_costs_only_its_own_answer(grade):
    wrong = "def entropy(labels): return 1"
    files = {
        "loop.ipynb": download(gain_ratio=f"{RATIO}\nwhile True: pass"),
        "rival.ipynb": download(gain_ratio=f"x = (\n{wrong}"),
        # The last editor's own `entropy` must not be taken for the exercise.
        "spare.ipynb": download(entropy=wrong, gain_ratio=f"{ENTROPY}\ncheck(entropy)\n1 / 0"),
    }
    done = grade(files, "--time-limit", "0.5")
    scores = {
        name: [e["score"] for e in s["exercises"].values()] for name, s in done.students.items()
    }
    assert scores == {"loop": [2, 3, 3, 0], "rival": [2, 3, 3, 0], "spare": [0, 3, 3, 0]}


@pytest.mark.parametrize("has_wheel", [True, False])
def test_an_older_checker_is_replaced_or_the_student_is_told(tmp_path, has_wheel):
    """The old checker lies where a stand-in for pip unpacks the wheel."""
    files = {
        "autograder/__init__.py": "check = progress = 'old'",
        "pip.py": "import sys, zipfile; zipfile.ZipFile(sys.argv[-1]).extractall()",
    }
    write_files(tmp_path, files | {"numpy.py": ""})
    if has_wheel:
        new = {
            "autograder/__init__.py": "check = problem = progress = 'new'",
            "autograder/student/workspace.py": "def add_answer_magic(shell): pass",
        }
        (tmp_path / WHEEL).write_bytes(zipped(new))
    script = f"import autograder\nget_ipython = dict\n{SETUP}\nprint(check)"
    done = subprocess.run(
        [sys.executable, "-B", "-c", script],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    if has_wheel:
        assert done.stdout == "new\n", done.stderr
    else:
        assert "Put that file beside this notebook" in done.stderr.splitlines()[-1]
