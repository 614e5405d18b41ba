"""What an author is told about a problem that is wrongly written."""

from pathlib import Path

import pytest

from tests.homework_tools import HOMEWORK
from tests.samples import write_files

HEAD = "from autograder.author import *\nchapter = Chapter('w', title='W')\n"


def write(body):
    source = "@chapter.problem(points=1)\ndef mine(rng):\n    n = int(rng.integers(2, 9))\n"
    write_files(Path("solutions"), {"w.py": f"{HEAD}{source}    return {body}\n"})


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Problem('Q', answer=0.5)", "must be a Number"),
        ("Problem('Q', answer=Number(0.5))", "within="),
        ("Problem('Q', answer=Number('0.5', 0.1))", "not a number"),
        ("Problem('Q', answer=Number(float('nan'), 0.1))", "Return None"),
        ("Problem('Q', answer=Choice(['a', 'b'], right='c'))", "not one of its options"),
        ("Problem('Q', answer=Choice(['Wind', 'wind '], right='Wind'))", "not all different"),
        ("Problem('$\\frac12$', answer=Number(1))", 'Start it with r"'),
        ("Problem('![A tree](tree.png)', answer=Number(1))", "`picture`"),
        ("Problem('Q', answer=Number(n))", "one statement and different answers"),
        ("Problem(f'Q{n}', answer={f'p{n}': Number(1)})", "different parts"),
        ("Problem(f'Is it {n / 11:.4f}?', answer=Number(n / 11, 0.001))", "holds its answer"),
        ("Problem(f'{__import__(\"random\").random()}', answer=Number(1))", "from `rng`"),
        ("1 / 0", "ZeroDivisionError"),
        ("None", "returns a Problem"),
    ],
)
def test_release_names_the_file_the_question_and_the_remedy(run, body, words):
    write(body)
    done = run("release")
    assert done.code == 2 and "w.py, mine: " in done.err and words in done.err
    assert not list(Path().glob("assignment*"))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("chapter.written('why', points=3, prompt='Why?', rubric={'A': 1})", "adds up to 1"),
        ("chapter.plot('my plot', points=1, prompt='Draw.')", "name"),
        ("chapter.data = ['gone.csv']\nchapter.plot('p', points=1, prompt='Draw.')", "gone.csv"),
        (
            "@chapter.exercise(points=1, example=())\ndef q():\n    return 4\n"
            "@q.cases('always')\ndef _(rng):\n    yield ()",
            "@chapter.problem",
        ),
    ],
)
def test_other_kinds_are_refused_as_clearly(run, source, words):
    write_files(Path("solutions"), {"w.py": HEAD + source})
    assert words in run("release").err


@pytest.mark.parametrize(
    ("answer", "working", "words"),
    [
        ("Number(n + n, mistakes={n * n: 'Add.'})", "{2 * n}", "counts as right"),
        ("Number(n / 3, 0.005)", "Divide.", "never shows the answer"),
        ("Number(n / 3, 0.005)", r"$0.3 \times {n} \approx {n / 3:.3f}$", "as rounded"),
    ],
)
def test_the_audit_finds_what_would_mislead(run, answer, working, words):
    write(f"Problem(f'Take {{n}}.', answer={answer}, solution=rf'{working}')")
    done = run("audit")
    assert done.code == 1 and words in done.out


def test_a_sound_problem_passes_the_audit(run):
    chosen = [f"--exercise={name}" for name in ("coin", "purest", "screening")]
    done = run("audit", "--solutions", HOMEWORK, *chosen)
    assert done.code == 0, done.out
