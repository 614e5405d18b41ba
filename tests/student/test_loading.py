"""What "Load a notebook" finds in a file."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from autograder.student.page import serve
from tests.samples import CONDITIONAL, ENTROPY, GAIN, ROOT, STUB, notebook
from web.extension.workbench import SETUP

WORKBOOK = ROOT / "chapters" / "entropy_workbook.ipynb"
FIRST = ROOT / "tests" / "formats" / "version-1"


def load(content, name="work.ipynb"):
    data = content.encode() if isinstance(content, str) else content
    reply = json.loads(serve(json.dumps({"action": "load", "name": name}), print, data))
    return reply.get("unreadable") or reply["answers"]


def test_a_workbook_filled_in_with_jupyter_is_loaded_with_its_helpers():
    workbook = nbformat.read(WORKBOOK, as_version=4)
    answer = "%%time\n# In bits\ndef entropy(labels):\n    return -sum(map(term, shares(labels)))"
    helper = "# One share\ndef term(p):\n    return p * math.log(p, BASES[0])"
    workbook.cells[1].source += "\nimport math\nimport matplotlib.pyplot as plt"
    workbook.cells[3].source = f"{answer}\n\n\ncheck(entropy)"
    more = [
        f"%matplotlib inline\nBASES = []\nBASES.append(2)\n{helper}\nplt.plot(term(1))",
        f"{CONDITIONAL}\n\n{GAIN}\ncheck(information_gain)",
        "from scipy.stats import entropy\nsum = 0",
        "information_gain = information_gain([1], [2])",
        STUB.replace("entropy(", "conditional_entropy("),
    ]
    workbook.cells += map(new_code_cell, more)
    assert load(nbformat.writes(workbook)) == {
        "entropy": "\n\n\n".join(["import math", "BASES = []", "BASES.append(2)", helper, answer]),
        "conditional_entropy": CONDITIONAL,
        "information_gain": GAIN,
    }


def test_a_helpers_name_that_is_used_again_further_down_is_not_mixed_up():
    answer = "def entropy(y):\n    return BASE"
    assert load(notebook("BASE = 2", answer, "BASE = 3")) == {"entropy": f"BASE = 2\n\n\n{answer}"}


def test_an_editor_comes_back_without_the_set_up_cells_names():
    answer = "\ndef entropy(labels):\n    return name, source\n"
    assert load(notebook(SETUP, f"%%answer entropy\n{answer}")) == {"entropy": answer}


def test_unfinished_work_is_found_by_its_cell():
    workbook = nbformat.read(WORKBOOK, as_version=4)
    workbook.cells[3].source = "def entopy(labels:\n\ncheck(entropy)"
    assert load(nbformat.writes(workbook)) == {"entropy": "def entopy(labels:"}


FORMAT_3 = {"worksheets": [{"cells": [{"cell_type": "code", "input": ENTROPY}]}], "nbformat": 3}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("old.ipynb", json.dumps(FORMAT_3)),
        ("bom.ipynb", notebook(ENTROPY).encode("utf-8-sig")),
        ("wide.ipynb", notebook(ENTROPY).encode("utf-16")),
        ("script.py", f"import numpy as np\n{ENTROPY}\nprint(1)\n".replace("\n", "\r\n")),
    ],
)
def test_it_takes_what_the_grader_takes(name, content):
    assert load(content, name) == {"entropy": ENTROPY}


@pytest.mark.parametrize(
    ("content", "report"),
    [
        ("%PDF-1.7", "work.ipynb is a PDF"),
        ('{"cells": [null]}', "not a notebook"),
        (notebook(ENTROPY, metadata={"workbench": {"format": 4}}), "newer version"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(content, report):
    assert report in load(content)


def test_an_untouched_workbook_holds_no_answers():
    assert load(WORKBOOK.read_bytes()) == {}


def test_a_download_of_version_1_comes_back_as_typed():
    typed = json.loads((FIRST / "download-as-typed.json").read_bytes())
    found = load((FIRST / "download.json").read_bytes())
    assert {name: code for name, code in found.items() if "NotImplemented" not in code} == typed
