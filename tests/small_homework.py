"""A made-up homework of two workbooks that is quick to release, with each kind of question."""

from pathlib import Path

import pytest

from autograder.model.key import read_key
from tests.samples import markdown, notebook, write_files

FIRST = '''
from autograder.author import Chapter, Number, Problem, Use

chapter = Chapter("first", title="First", data=["sizes.csv"])


@chapter.exercise(points=4, example=(1,))
def double(x):
    """Return twice `x`."""
    return 2 * x


@double.cases("it is whole")
def whole(rng):
    for x in rng.integers(3, 999, 3):
        yield int(x)


@double.mistake("That is the square.")
def square(x):
    return x * x


@chapter.exercise(points=1, example=Use(1).plus(2))
class Adder:
    """Add `n` to things."""

    def __init__(self, n):
        self.n = n

    def plus(self, x):
        """Return the sum."""
        return self.n + x


@Adder.cases("both are whole")
def pairs(rng):
    for n in rng.integers(3, 999, 2):
        yield Use(int(n)).plus(5)
'''
SECOND = """
from autograder.author import Chapter, Number, Problem

chapter = Chapter("second", title="Second")


@chapter.problem(points=2)
def triple(rng):
    n = int(rng.integers(1000, 9999))
    return Problem(f"What is thrice {n}?", answer=Number(3 * n), solution="Multiply.")


chapter.written("why_so", points=3, prompt="Why so?", rubric={"A cause": 2, "An example": 1})
"""
OTHER = SECOND.replace("second", "other").replace("triple", "treble").replace("why_so", "why_not")
DOUBLE = notebook("def double(x):\n    return x + x")
KEY = Path("hw.key.json")
SITE = "https://example.org/course/"


@pytest.fixture(autouse=True)
def without_the_checker(monkeypatch):
    """Packing it is most of the cost of a release, and these tests never open it."""
    monkeypatch.setattr("autograder.handout.release.wheel", bytes)


def release(run, *options):
    files = {"first.py": FIRST, "second.py": SECOND, "other.py": OTHER, "sizes.csv": "1\n"}
    write_files(Path("solutions"), files)
    done = run(
        "release", "--out=hw", "--chapter=first", "--chapter=second", "--variants=4", *options
    )
    assert done.code == 0, done.err


def edit(file, old, new):
    path = Path("solutions", file)
    assert old in path.read_text()
    # The length changes, so that Python does not take its compiled copy for current.
    path.write_text(path.read_text().replace(old, new) + "\n" * 50)


def second_workbook(student, why=""):
    problem = read_key(KEY).problems["triple"]
    right = problem.variants[problem.index_for(student)].parts[0].right
    heading = markdown(f"## 2. `why_so`\n\n{why}")
    return notebook(f"student_id = {student!r}", f"triple = {right}", heading)
