"""The audit passes on the course, and would fail on a weak exercise."""

import re
from pathlib import Path

import pytest

from autograder.author.course import load_course
from autograder.author.keys import exercise_key
from autograder.model.key import practice_key
from tests.samples import ROOT, write_files

SOUND = re.search(
    r"```python\n(.*?)```", (ROOT / "docs/write-an-exercise.md").read_text("utf-8"), re.DOTALL
)[1]


# These five take two thirds of an audit's time. `make audit` gives every exercise 20 seeds.
SLOW = ("choose_depth", "split_indices", "grid_search_degree", "cart", "bootstrap_indices")


@pytest.mark.parametrize(("slow", "seeds"), [(True, 1), (False, 3)])
def test_the_course_passes(run, slow, seeds):
    names = [f"--exercise={name}" for name in practice_key().exercises if (name in SLOW) == slow]
    done = run("audit", "--solutions", ROOT / "solutions", "--seeds", seeds, *names)
    assert done.code == 0, done.out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return 2 * np.maximum", "return 3 * np.maximum", "from_one_side is rejected"),
        ("np.median(x)", "np.average(x)", "from_the_median passes"),
        ("@mean_deviation.right\ndef with_a", "def with_a", "at least 2 other right answers"),
        (
            'number.\n    """\n',
            'number.\n    """\n    if len(x) > 99:\n        return 0\n',
            "survived: return 1",
        ),
        ("points=2,", 'points=2, forbid=["numpy.abs"],', "cannot be ruled out"),
    ],
)
def test_a_weak_exercise_fails(run, old, new, words):
    write_files(Path("solutions"), {"spread.py": SOUND.replace(old, new)})
    done = run("audit", "--seeds", 1)
    assert done.code == 1 and words in done.out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("import numpy as np", "import numpy as", "Cannot load"),
        (
            "return np.mean(np.abs(x - np.mean(x)))",
            "return x[1]",
            "The reference solution fails on",
        ),
        ("yield rng.uniform(1, 9, n).round(1)", "yield 1, 2", "has 2 arguments"),
    ],
)
def test_an_authors_slip_gets_a_clear_error(run, old, new, words):
    write_files(Path("solutions"), {"spread.py": SOUND.replace(old, new)})
    done = run("audit")
    assert done.code == 2 and words in done.err


SIBLING = """
@chapter.exercise(points=1, example=(np.ones((2, 2)),))
def row_deviations(table):
    "Return the mean deviation of each row."
    return [mean_deviation(row) for row in table]

@row_deviations.cases("the rows are short")
def short(rng):
    for n in (3, 4, 5):
        yield rng.uniform(1, 9, (2, n)).round(1)

@row_deviations.inherits(mean_deviation, "total")
def row_by_row(wrong, table):
    return [wrong(row) for row in table]
"""


def test_a_sibling_inherits_a_mistake(grade):
    write_files(Path("solutions"), {"spread.py": SOUND + SIBLING})
    work = "def row_deviations(t):\n    return abs(t.T - t.mean(1)).sum(0)"
    grade({"ann.py": work}, solutions="solutions")
    assert "We want the mean." in Path("out/results.json").read_text("utf-8")


def test_inheriting_a_mistake_that_does_not_exist_is_an_error(run):
    write_files(Path("solutions"), {"spread.py": SOUND + SIBLING.replace('"total"', '"totl"')})
    done = run("audit")
    assert done.code == 2 and "Did you mean 'total'?" in done.err


def test_a_changed_reference_makes_the_key_stale(run):
    write_files(Path("solutions"), {"spread.py": SOUND})
    assert run("generate").code == run("generate", "--check").code == 0
    write_files(
        Path("solutions"),
        {
            "spread.py": SOUND.replace(
                "return np.mean(np.abs(x - np.mean", "return np.max(np.abs(x - np.mean"
            )
        },
    )
    assert run("generate", "--check").code == 1


@pytest.mark.parametrize("seeds", [1, 2])
def test_a_right_answer_that_fails_only_on_a_secret_case_is_found(run, seeds):
    """Results on the practice cases are reused, and those on another key's cases never are."""
    write_files(Path("solutions"), {"spread.py": SOUND})
    exercise = load_course(Path("solutions")).exercises["mean_deviation"]
    secret = next(case for case in exercise_key(exercise, seeds).cases[::-1] if not case.practice)
    answer = (
        "@mean_deviation.right\ndef unlucky(x):\n"
        f"    return -1 if list(x) == {secret.arguments[0]['array']} else mean_deviation(x)\n"
    )
    write_files(Path("solutions"), {"spread.py": SOUND + answer})
    assert f"unlucky is rejected on seed {seeds}" in run("audit", "--seeds", 2).out


def test_a_mistake_that_does_not_repeat_itself_is_found(run):
    mistake = (
        '@mean_deviation.mistake("It counts.")\ndef counting(x, calls=[]):\n'
        "    calls.append(x)\n    return len(calls)\n"
    )
    write_files(Path("solutions"), {"spread.py": SOUND + mistake})
    assert "counting does not get its hint" in run("audit", "--seeds", 1).out


SINGULAR = """
@chapter.exercise(points=1, example=(np.eye(2),))
def shrunk(X):
    "Solve (X'X + I) w = 1."
    return np.linalg.solve(X.T @ X + np.eye(X.shape[1]), np.ones(X.shape[1]))

@shrunk.cases("the table has any shape")
def tables(rng):
    for shape in ((3, 2), (5, 3), (2, 3), (3, 6)):
        yield rng.normal(size=shape).round(1)

@shrunk.mistake("You left out the identity.")
def bare(X):
    return np.linalg.inv(X.T @ X).sum(axis=1)
"""


def test_an_authors_mistake_may_invert_a_singular_matrix(grade):
    write_files(Path("solutions"), {"spread.py": SOUND + SINGULAR})
    work = "import numpy as np\ndef shrunk(X):\n    return np.linalg.pinv(X.T @ X).sum(axis=1)"
    grade({"ann.py": work}, solutions="solutions")
    assert "You left out the identity." in Path("out/results.json").read_text("utf-8")
