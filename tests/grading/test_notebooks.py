"""Notebooks as students really save them."""

import json

import pytest

from tests.samples import (
    CELLS,
    CONDITIONAL,
    ENTROPY,
    GAIN,
    IMPORTS,
    NATURAL_LOG,
    ONLY_ENTROPY,
    OTHERS,
    RATIO,
    RIGHT,
    ROOT,
    STUB,
    entropy_that_first,
    markdown,
    notebook,
    zipped,
)

CLEAN = notebook(*CELLS)
BLANK = (ROOT / "chapters/entropy_workbook.ipynb").read_text(encoding="utf-8")
WRONG = ENTROPY.replace("log2", "log")


def around_entropy(before="", after=""):
    return notebook(IMPORTS, f"{before}\n{ENTROPY}\n{after}".strip("\n"), *OTHERS)


WITH_LOG = ENTROPY.replace("np.log2", "log2")
WITH_BASE = ENTROPY.replace("np.log2(p)", "np.log(p) / np.log(BASE)")


def after(*cells):
    return notebook(IMPORTS, *cells, *OTHERS)


SAME_MARKS = {
    "import_replaced.ipynb": after("from math import log2", "from numpy import log2", WITH_LOG),
    "helper_replaced.ipynb": after("def log2(x):\n    return x", "log2 = np.log2", WITH_LOG),
    "helper_silenced.ipynb": after(
        "def say(x):\n    print(x, file=LOG)", "def say(x):\n    pass", entropy_that_first("say(1)")
    ),
    "display.ipynb": after(entropy_that_first("display(labels)")),
    "asks_for_colab.ipynb": after("if 'colab' not in str(get_ipython()):\n    BASE = 2", WITH_BASE),
    "timeit_scope.ipynb": after("BASE = 2", WITH_BASE, "%%timeit\nBASE = 10"),
    "timeit_only.ipynb": after(f"%%timeit\n{ENTROPY}"),
    "indented_comment.ipynb": after("  # Bits.\n  BASE = 2", WITH_BASE),
    "appended.ipynb": after(
        f"%%writefile m.py\n{IMPORTS}\n",
        "%%writefile -a m.py\nlog2 = np.log2",
        "from m import log2",
        WITH_LOG,
    ),
    "written_then_read.ipynb": after(
        "np.savetxt('base.txt', [2])", "BASE = np.loadtxt('base.txt')", WITH_BASE
    ),
    "named_in_a_string.ipynb": after("BASE = 2", WITH_BASE.replace("BASE", "eval('BASE')")),
    "setattr.ipynb": after(
        WITH_BASE.replace("BASE", "getattr(entropy, 'base', 3)"), "setattr(entropy, 'base', 2)"
    ),
    "registered.ipynb": after(
        "import functools\n@functools.singledispatch\ndef log2(x):\n    return x",
        "@log2.register\ndef _(x: np.ndarray):\n    return np.log2(x)",
        WITH_LOG,
    ),
    "no_metadata.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": c} for c in CELLS]}),
    "private_kernel.ipynb": notebook(*CELLS, metadata={"kernelspec": {"name": "conda-env-ml"}}),
    "colab.ipynb": notebook(
        *(
            {"cell_type": "code", "source": [c], "metadata": {"id": "x", "colab": {}}}
            for c in CELLS
        ),
        nbformat_minor=0,
    ),
    "vscode.ipynb": notebook(
        *CELLS, metadata={"vscode": {"interpreter": {"hash": "0"}}, "orig_nbformat": 4}
    ),
    "kaggle.ipynb": json.dumps(
        {"metadata": {"kaggle": {}}, "cells": [{"cell_type": "code", "source": RIGHT}]}
    ),
    "deepnote.ipynb": notebook(
        {"cell_type": "code", "source": RIGHT, "block_group": "a", "outputs_reference": None}
    ),
    "databricks.py": "# Databricks notebook source\n# MAGIC %md hello\n"
    + "\n\n# COMMAND ----------\n\n".join(CELLS),
    "format3.ipynb": json.dumps(
        {
            "nbformat": 3,
            "worksheets": [{"cells": [{"cell_type": "code", "input": [c]} for c in CELLS]}],
        }
    ),
    "bom.ipynb": CLEAN.encode("utf-8-sig"),
    "bom_script.py": RIGHT.encode("utf-8-sig"),
    "utf16.py": RIGHT.encode("utf-16"),
    "windows_accents.py": ("# café\n" + RIGHT).encode("cp1252"),
    "crlf.ipynb": notebook(*(c.replace("\n", "\r\n") for c in CELLS)).replace("\n", "\r\n"),
    "crlf_script.py": RIGHT.replace("\n", "\r\n"),
    "no_break_spaces.py": RIGHT.replace("    ", "\xa0" * 4),
    "renamed.ipynb.txt": CLEAN,
    "notebook_named_py.py": CLEAN,
    "UPPER.IPYNB": CLEAN,
    "nbconvert.py": (
        f"get_ipython().run_line_magic('matplotlib', 'inline')\n{IMPORTS}\n"
        f"get_ipython().run_cell_magic('time', '', {ENTROPY!r})\n"
    )
    + "\n".join(OTHERS),
    "colab_export.py": (
        f"!pip install x\n{IMPORTS}\n"
        "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n# "
    )
    + ENTROPY.replace("\n", "\n# ")
    + "\n\n"
    + "\n".join(OTHERS),
    "copied.ipynb": notebook(*CELLS, ENTROPY, GAIN),
    "moved.ipynb": notebook(RATIO, GAIN, markdown("notes"), CONDITIONAL, ENTROPY, IMPORTS),
    "import_below_default.ipynb": notebook(
        ENTROPY.replace("(labels):", "(labels: np.ndarray, log=np.log2):"), *OTHERS, IMPORTS
    ),
    "last_wins.ipynb": notebook(IMPORTS, WRONG, ENTROPY, *OTHERS),
    "stub_above.ipynb": notebook(STUB, *CELLS),
    "stub_below.ipynb": notebook(*CELLS, STUB),
    "magics.ipynb": around_entropy(
        "%matplotlib inline\n!pip install x \\\n  y\npip install y\nnp.log2?\nfiles = !ls"
    ),
    "indented_magic.ipynb": around_entropy(
        "try:\n    import nothing\nexcept ImportError:\n    %pip install nothing"
    ),
    "timed.ipynb": around_entropy("%%time"),
    "bash_cell.ipynb": notebook("%%bash\necho 'hi", *CELLS),
    "percent_operator.ipynb": notebook(
        "%ls\n" + IMPORTS,
        "BASE = (12\n% 10)\n" + ENTROPY.replace("np.log2(p)", "np.log(p) / np.log(BASE)"),
        *OTHERS,
    ),
    "magic_in_string.ipynb": notebook(
        IMPORTS,
        '%ls\nTEXT = """\n%ls\n"""\n' + entropy_that_first("assert TEXT.strip() == '%ls'"),
        *OTHERS,
    ),
    "indented_cell.ipynb": notebook(IMPORTS, "  " + ENTROPY.replace("\n", "\n  "), *OTHERS),
    "failing_neighbours.ipynb": notebook(
        f"from google.colab import drive\nimport missing\n{IMPORTS}\nopen('gone.csv')\n{ENTROPY}",
        *OTHERS,
    ),
    "failing_import_list.ipynb": notebook("import missing, numpy as np", ENTROPY, *OTHERS),
    "globals.ipynb": notebook(*CELLS, "sum = 0\ncheck = 1\nresults = []\nlen = 3"),
    "name_reused.ipynb": notebook(*CELLS, "entropy = entropy([0, 1])"),
    "library_for_comparison.ipynb": notebook(
        *CELLS, "from scipy.stats import entropy\nentropy([1, 1])"
    ),
    "emoji.ipynb": notebook(IMPORTS, entropy_that_first("résumé = '🌳'\nprint(résumé)"), *OTHERS),
    "table_filled_later.ipynb": notebook(
        IMPORTS,
        "LOGS = {}",
        "def fill():\n    LOGS['two'] = np.log2",
        "fill()",
        ENTROPY.replace("np.log2", "LOGS['two']"),
        *OTHERS,
    ),
    "global_statement.ipynb": notebook(
        "def setup():\n    global np\n    import numpy as np\nsetup()", ENTROPY, *OTHERS
    ),
    "alias_mutated.ipynb": notebook(
        IMPORTS,
        "LOGS = {}\nsame = LOGS\nsame['two'] = np.log2",
        ENTROPY.replace("np.log2", "LOGS['two']"),
        *OTHERS,
    ),
    "star_import.py": RIGHT.replace(IMPORTS, "from numpy import *")
    .replace("np.", "")
    .replace("sum(mean", "sum([mean")
    .replace("set(feature))\n", "set(feature)])\n"),
    "dataclass.ipynb": notebook(
        IMPORTS,
        "from dataclasses import dataclass\n@dataclass\nclass Base:\n    n: int = 2",
        entropy_that_first("assert Base().n == 2"),
        *OTHERS,
    ),
    "checks_inside.ipynb": notebook(
        "from autograder import check, progress", *CELLS, "entropy.ok = check(entropy)\nprogress()"
    ),
    "main_guard.py": RIGHT + "if __name__ == '__main__':\n    labels = input()\n",
    "writefile.ipynb": notebook(
        f"%%writefile mine.py\n{ONLY_ENTROPY}", f"{IMPORTS}\nfrom mine import entropy", *OTHERS
    ),
}


def test_every_shape_gets_the_marks_of_the_clean_file(grade):
    done = grade(SAME_MARKS)
    assert len(done.totals) == len(SAME_MARKS)
    lost = {
        name: done.exercise(name)["message"] for name, total in done.totals.items() if total != 10
    }
    assert not lost
    assert not [name for name in done.totals if done.exercise(name, "gain_ratio")["follow_through"]]
    assert (
        "not the untouched stub in stub_below.ipynb, cell 6"
        in done.exercise("stub_below")["message"]
    )


def test_the_last_definition_wins_even_when_wrong(grade):
    assert grade({"a.ipynb": notebook(*CELLS, WRONG)}).exercise("a")["score"] < 2


def test_work_is_found_among_several_files(grade):
    done = grade(
        {
            "second_download/hw1.ipynb": notebook(NATURAL_LOG),
            "second_download/hw1 (2).ipynb": CLEAN,
            "copy/hw1.ipynb": BLANK,
            "copy/hw1-Copy1.ipynb": CLEAN,
            "original/hw1.ipynb": CLEAN,
            "original/hw1-Copy1.ipynb": BLANK,
            "nested.zip": zipped(
                {"inner.zip": zipped({"hw/hw1.ipynb": CLEAN}), "__MACOSX/._hw1.ipynb": b"\0"}
            ),
            "clutter/hw1.ipynb": CLEAN,
            "clutter/.ipynb_checkpoints/hw1-checkpoint.ipynb": notebook(NATURAL_LOG),
            "clutter/broken.ipynb": "",
            "module/hw.ipynb": notebook(
                IMPORTS,
                "from lib.tools import shares",
                "def entropy(y):\n    return -shares(y) @ np.log2(shares(y))",
                *OTHERS,
            ),
            "module/lib/tools.py": (
                f"{IMPORTS}\ndef shares(y):\n"
                "    return np.unique(y, return_counts=True)[1] / len(y)"
            ),
            "reupload/hw.ipynb": notebook(IMPORTS, "import mine\nentropy = mine.h", *OTHERS),
            "reupload/mine-1.py": ONLY_ENTROPY.replace("def entropy", "def h"),
            "split/one.py": ONLY_ENTROPY,
            "split/two.ipynb": notebook(IMPORTS, *OTHERS),
            "data/hw.py": RIGHT.replace("np.log2(p)", "np.log(p) / np.log(BASE)")
            + "BASE = float(open('base.txt').read())",
            "data/base.txt": "2",
            "brought_along/entropy.ipynb": CLEAN,
            "brought_along/id3.ipynb": notebook(IMPORTS, WRONG),
            ".DS_Store": b"\0",
        }
    )
    assert len(done.totals) == 10 and set(done.totals.values()) == {10}
    assert not done.exercise("split", "conditional_entropy")["follow_through"]
    assert done.exercise("copy")["file"] == "hw1-Copy1.ipynb"
    assert "Graded from hw1 (2).ipynb" in done.exercise("second_download")["message"]
    attention = {name: s["attention"] for name, s in done.students.items() if s["attention"]}
    assert attention == {"clutter": ["broken.ipynb is empty"]}


@pytest.mark.parametrize(
    ("magic", "file"),
    [
        ("%run tools", "tools.py"),
        ("%run -i ./my-tools.py  # Mine.", "my-tools.py"),
        ('%run "my tools.ipynb"', "my tools.ipynb"),
    ],
)
def test_run_brings_in_every_name_of_another_file(grade, run, magic, file):
    tools = f"{IMPORTS}\n_log = np.log2"
    work = notebook(magic, ENTROPY.replace("np.log2", "_log"), *OTHERS)
    files = {"a/hw.ipynb": work, f"a/{file}": notebook(tools) if "ipynb" in file else tools}
    assert grade(files).totals == {"a": 10}
    assert run("check", "class/a/hw.ipynb").code == 0


def test_a_choice_between_unrelated_files_is_listed_for_a_look(grade):
    done = grade(
        {
            "scratch/hw.ipynb": CLEAN,
            "scratch/Untitled.ipynb": notebook(NATURAL_LOG),
            "section/ann.ipynb": notebook(NATURAL_LOG),
            "section/bo.ipynb": CLEAN,
        }
    )
    assert done.totals == {"scratch": 10, "section": 10}
    assert done.students["section"]["attention"] == [
        "was graded from bo.ipynb, but has other answers in ann.ipynb"
    ]
    assert done.students["scratch"]["attention"]


def test_a_better_answer_in_a_file_with_fewer_answers_is_listed_for_a_look(grade):
    done = grade(
        {
            "mended/hw.ipynb": notebook(NATURAL_LOG),
            "mended/hw (1).ipynb": notebook(ONLY_ENTROPY),
            "replaced/hw.ipynb": notebook(ONLY_ENTROPY),
            "replaced/hw (1).ipynb": notebook(NATURAL_LOG),
        }
    )
    assert {who: student["attention"] for who, student in done.students.items()} == {
        "mended": ["entropy was graded from hw.ipynb, and does better in hw (1).ipynb"],
        "replaced": [],
    }


@pytest.mark.parametrize(
    "broken",
    [
        GAIN.replace("):", ")"),
        GAIN.replace("entropy(labels) -", "entropy(labels -"),
        GAIN.replace("    return", '    """\n    return'),
    ],
)
def test_a_syntax_error_costs_only_the_exercise_it_is_in(grade, broken):
    cells = [IMPORTS, ENTROPY, broken, CONDITIONAL]
    done = grade({"cells.ipynb": notebook(*cells), "script.py": "\n".join(cells)})
    assert done.totals == {"cells": 5, "script": 5}
    assert (
        "Syntax error in cells.ipynb, cell 3, line "
        in done.exercise("cells", "information_gain")["message"]
    )


def test_check_names_a_syntax_error_outside_the_answer(run, tmp_path):
    (tmp_path / "a.py").write_text(f"{IMPORTS} oops\n{ENTROPY}")
    assert run("check", "a.py").out.count("Syntax error in a.py, line 1") == 1


def test_misplaced_answers_are_explained(grade):
    done = grade(
        {
            "text.ipynb": notebook(IMPORTS, markdown(ENTROPY), STUB),
            "typo.py": ONLY_ENTROPY.replace("entropy", "entrophy"),
        }
    )
    assert done.totals == {"text": 0, "typo": 0}
    assert "Markdown cell" in done.exercise("text")["message"]
    assert "misspelt as `entrophy`" in done.exercise("typo")["message"]


def test_failed_and_skipped_code_is_reported_by_place(grade):
    done = grade(
        {
            "a.ipynb": notebook("import missing as np", "x = 1\nprint(x)", ENTROPY),
            "right.ipynb": notebook(*CELLS, "print(1)", "print(2)"),
        }
    )
    [failure] = done.students["a"]["failed"]
    assert "a.ipynb, cell 1, line 1 raised ModuleNotFoundError" in failure
    assert failure in done.exercise("a")["message"]
    assert "a.ipynb, cell 3, line 2: p = np.unique" in done.exercise("a")["message"]
    assert done.students["a"]["skipped"] == []
    assert done.students["right"]["skipped"] == ["right.ipynb, cell 6 and after"]


UNREADABLE = {
    "zero.ipynb": ("", "is empty"),
    "truncated.ipynb": (CLEAN[:200], "cut short"),
    "page.ipynb": ("<!DOCTYPE html><html>", "HTML"),
    "printed.ipynb": (b"%PDF-1.7\n\xff\xfe", "PDF"),
    "conflict.ipynb": (
        f"<<<<<<< HEAD\n{CLEAN}\n=======\n{CLEAN}\n>>>>>>> main\n",
        "merge-conflict",
    ),
    "list.ipynb": ("[1, 2]", "not a notebook"),
    "deep.ipynb": ("[" * 100_000, "not a notebook"),
    "folder/": ("", "is empty"),
    "essay.docx": (b"PK", "only essay.docx"),
    "damaged.zip": (b"PK\x03\x04 nothing", "cannot be opened"),
    "bomb.zip": (zipped({"hw.py": bytes(51 * 2**20)}), "limit of 50 MB"),
    "long.py": ("x = 1\n" * 100_000, "limit of 500,000 characters"),
}


def test_an_unreadable_file_gets_a_row_that_names_the_cause(grade):
    done = grade({name: content for name, (content, _) in UNREADABLE.items()} | {"fine.py": RIGHT})
    assert done.totals.pop("fine") == 10 and set(done.totals.values()) == {0}
    statuses = {row["student"]: row["status"] for row in done.rows}
    for name, (_, cause) in UNREADABLE.items():
        student = name.split(".")[0].rstrip("/")
        assert statuses[student].startswith("unreadable: ") and cause in statuses[student]
        assert done.students[student]["attention"]


def test_a_link_is_not_followed(grade, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/linker.py").symlink_to("honest.py")
    done = grade({"honest.py": RIGHT})
    assert done.totals == {"honest": 10, "linker": 0}
    assert "is a link" in done.students["linker"]["status"]
