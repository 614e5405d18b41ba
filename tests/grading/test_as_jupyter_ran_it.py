"""A notebook is run from the top, and an answer keeps the best of its tries."""

import pytest

from benchmarks import habits
from benchmarks.against_jupyter import right_in_kernel, right_when_graded
from tests.samples import (
    CELLS,
    CONDITIONAL,
    ENTROPY,
    GAIN,
    IMPORTS,
    OTHERS,
    RATIO,
    entropy_that_first,
    notebook,
    zipped,
)

SETUP = f"import os\n{IMPORTS}\nfrom autograder import check, progress"
WRONG = ENTROPY.replace("log2", "log")
WITH_BASE = ENTROPY.replace("np.log2(p)", "np.log(p) / np.log(BASE)")
CHECKS = [f"check({name})" for name in habits.ANSWERS]


def not_wholly_right(done):
    return {
        student: mark["message"]
        for student, result in done.students.items()
        for mark in result["exercises"].values()
        if mark["status"] != "correct" or mark["follow_through"]
    }


def test_each_habit_alone_costs_nothing(grade):
    work = {
        name: [*cells, ENTROPY.replace("np.log2(p)", logarithm), *OTHERS[1:], CONDITIONAL]
        for name, (cells, logarithm) in habits.LOGARITHMS.items()
        if name != "pylab"  # NumPy's `sum` refuses a generator, in Jupyter too.
    }
    work["pylab"] = ["%pylab inline\ndel sum", ENTROPY.replace("np.", ""), *OTHERS]
    work |= {name: [ENTROPY, cell, *OTHERS] for name, cell in habits.ASIDES.items()}
    work |= {
        f"later {name}": ["BASE = 2", WITH_BASE, *OTHERS, *CHECKS, cell]
        for name, cell in habits.AFTERTHOUGHTS.items()
    }
    answers = dict(zip(habits.ANSWERS, CELLS[1:], strict=True))
    work |= {
        name: [cell.format(code, exercise) for exercise, code in answers.items() for cell in cells]
        for name, cells in habits.LAYOUTS.items()
    }
    done = grade({f"{name}.ipynb": notebook(SETUP, *cells) for name, cells in work.items()})
    assert len(done.totals) == len(work) and not not_wholly_right(done)
    assert not [name for name, student in done.students.items() if student["attention"]]


def test_nothing_that_is_right_in_a_real_kernel_loses_a_mark():
    seeds = [3, 20, 43, 110]
    kernel = {seed: right_in_kernel(seed) for seed in seeds}
    graded = right_when_graded(seeds, jobs=1)
    assert all(kernel[seed] and kernel[seed] <= graded[seed] for seed in seeds)


def test_the_feedback_names_the_cell_that_got_in_the_way(grade):
    done = grade(
        {
            "reused.ipynb": notebook(*CELLS, "x = 1", "np = 5", "y = 2"),
            "redefined.ipynb": notebook(
                SETUP, *CELLS[1:], CHECKS[0], "def entropy(p):\n  return p"
            ),
            "stuck.ipynb": notebook(f"from google.colab import drive\n{IMPORTS}", *CELLS[1:]),
            "shadowed.ipynb": notebook("len = 3", *CELLS),
            "clean.ipynb": notebook(*CELLS, IMPORTS),
        }
    )
    assert not not_wholly_right(done)
    message = {name: done.exercise(name)["message"] for name in done.students}
    assert "reused.ipynb, cell 7 changes `np`" in message["reused"]
    assert "as it stood in reused.ipynb, cell 2" in message["reused"]
    assert "redefined.ipynb, cell 7 changes `entropy`" in message["redefined"]
    assert "gets stuck in stuck.ipynb, cell 1" in message["stuck"]
    assert "shadowed.ipynb, cell 1 changes `len`" in message["shadowed"]
    assert message["clean"] == "✓ entropy   2 / 2"


def test_only_the_last_check_counts_and_no_earlier_version(grade):
    done = grade(
        {
            "spoilt.ipynb": notebook(SETUP, ENTROPY, CHECKS[0], WRONG, CHECKS[0]),
            "in_one_cell.ipynb": notebook(SETUP, "\n".join([ENTROPY, CHECKS[0], WRONG, CHECKS[0]])),
            "by_a_constant.ipynb": notebook(
                SETUP, "BASE = 2", WITH_BASE, CHECKS[0], "BASE = np.e", CHECKS[0]
            ),
        },
        "--exercise=entropy",
    )
    assert set(done.totals.values()) == {0.5}


def test_our_calls_leave_nothing_behind_for_the_student_to_trip_over(grade):
    remembers = entropy_that_first("if not BASES:\n    BASES.append(BASE)").replace(
        "np.log2(p)", "np.log(p) / np.log(BASES[0])"
    )
    done = grade(
        {
            "cache.ipynb": notebook(IMPORTS, "BASES, BASE = [], 10", remembers, "BASE = 2"),
            "replayed.ipynb": notebook(IMPORTS, "BASES, BASE = [], 2", remembers, "BASE = 10"),
            "draws.ipynb": notebook(
                IMPORTS, "np.random.seed(1)", WITH_BASE, "BASE = np.random.randint(10) - 3"
            ),
        },
        "--exercise=entropy",
    )
    assert not not_wholly_right(done)


@pytest.mark.parametrize("exercises", [["--chapter=entropy"], ["--exercise=gain_ratio"]])
def test_check_returns_what_it_returned_to_the_student(grade, exercises):
    def right_only_if(condition, entropy):
        return notebook(
            SETUP, entropy, f"SEEN = {condition}",
            ENTROPY, CONDITIONAL, GAIN, RATIO.replace("return", "assert SEEN\n    return"),
        )  # fmt: skip

    done = grade(
        {
            "wrong.ipynb": right_only_if("not check(entropy)", WRONG),
            "right.ipynb": right_only_if("bool(check(entropy))", ENTROPY),
            "score.ipynb": right_only_if("check(entropy).score == 0.5", WRONG),
            "words.ipynb": right_only_if("'expected' in str(check('entropy'))", WRONG),
            "progress.ipynb": right_only_if("not progress('entropy', 'gain_ratio')", ENTROPY),
            "unknown.ipynb": right_only_if("check(len) is None", ENTROPY),
            "control.ipynb": right_only_if("bool(check(entropy))", WRONG),
        },
        *exercises,
        solutions=None,  # Follow-through would make `entropy` right.
    )
    scores = {name: done.exercise(name, "gain_ratio")["score"] for name in done.students}
    assert scores.pop("control") == 0 and set(scores.values()) == {2}


def test_lines_are_numbered_as_the_student_sees_them(grade):
    fails = entropy_that_first("1 / 0")
    done = grade(
        {
            "blank.ipynb": notebook(f"\n\n{fails}"),
            "timed.ipynb": notebook(f"%%time\nx = 1\n{fails}"),
            "captured.ipynb": notebook(f"%%capture\nx = 1\n{fails}"),
            "magic.ipynb": notebook(f"!ls\n%pwd\n{fails}"),
            "rescued.ipynb": notebook(f"import nothing\n\n{fails}"),
            "script.py": f"x = 1\n# Next.\n{fails}",
        },
        "--exercise=entropy",
    )
    for name in done.students:
        assert "line 4: 1 / 0" in done.exercise(name)["message"], name


def test_an_answer_that_shares_a_cell_with_an_accident_is_rescued(grade):
    work = notebook(IMPORTS, f"while True: pass\n{ENTROPY}", *OTHERS)
    done = grade({"a.ipynb": work}, "--time-limit", 0.5)
    assert not not_wholly_right(done) and not done.students["a"]["attention"]


def test_files_are_beside_the_notebook_as_they_were_handed_in(grade, run):
    opens = "import zipfile\nBASE = int(zipfile.ZipFile('data.zip').read('base'))"
    done = grade(
        {
            "archive/hw.ipynb": notebook(IMPORTS, opens, WITH_BASE),
            "archive/data.zip": zipped({"base": "2"}),
            "project/notebooks/hw.ipynb": notebook(
                IMPORTS, "import sys\nsys.path.append('..')\nfrom src.base import BASE", WITH_BASE
            ),
            "project/src/__init__.py": "",
            "project/src/base.py": "BASE = 2",
        },
        "--exercise=entropy",
    )
    assert not not_wholly_right(done) and not done.students["project"]["attention"]
    for file in ("archive/hw.ipynb", "project/notebooks/hw.ipynb"):
        assert run("check", f"class/{file}").code == 0


def test_a_ruled_out_call_cannot_hide_in_a_cache_or_a_thread(grade):
    start = (
        "import functools, scipy.stats\nfrom concurrent.futures import ThreadPoolExecutor as pool"
    )
    answer = "def entropy(labels):\n    return h(tuple(np.unique(labels, return_counts=True)[1]))"
    call = "scipy.stats.entropy(counts, base=2)"
    helpers = {
        "cache": f"@functools.cache\ndef h(counts):\n    return {call}",
        "thread": f"def h(counts):\n  return pool().submit(lambda: {call}).result()",
    }
    work = {f"{n}.ipynb": notebook(SETUP, start, h, answer, CHECKS[0]) for n, h in helpers.items()}
    work["borrowed.ipynb"] = notebook(IMPORTS, "from scipy.stats import entropy", *OTHERS)
    assert grade(work).totals == {"cache": 0, "thread": 0, "borrowed": 8}


def test_the_check_command_runs_a_notebook_in_the_same_way(run, tmp_path):
    cells = SETUP, "BASE = await __import__('asyncio').sleep(0, 2)", WITH_BASE, "np = 3"
    (tmp_path / "a.ipynb").write_text(notebook(*cells))
    done = run("check", "a.ipynb")
    assert done.code == 0 and "cell 4 changes `np`" in " ".join(done.out.split())
