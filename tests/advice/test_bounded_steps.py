"""No single step of an edited answer may cost much memory or time."""

import linecache
import tracemalloc

import pytest

from autograder.advice.bench import Bench
from autograder.advice.guard import OutOfSteps
from autograder.advice.search import STEPS_FOR_A_CASE
from autograder.author.course import load_course
from autograder.author.keys import make_key
from autograder.run.reach import reach_of
from autograder.student.checking import advise, verdict_in
from tests.samples import write_files

COURSE = '''
from autograder.author import Chapter

chapter = Chapter("sums", title="Sums")


@chapter.exercise(points=1, example=([1, 2],))
def total(items):
    """Return the sum of the items."""
    return sum(items)


@total.cases("any list is given")
def lists(rng):
    return [rng.integers(1, 9, size).tolist() for size in range(2, 10)]
'''
# It starts at 1, and an edit may put `big` for `n`, or `held` for `item`.
ANSWER = """import itertools, math
import numpy as np
def helper(size):
    return [0] * size
def total(items):
    n, big, held, item = 2, 20_000_000, [], 1
    {}
    result = 1
    for each in items:
        result += each
    return result"""
# Each is large enough to be seen, and small enough to do no harm if it is let through.
STEPS = [
    "[0] * n", "n * 'ab'", "2 ** n", "1 << n", "pow(2, n)", "held += [0]; held *= n",
    "held = [[0]]; held[0] *= n", "helper(n)", "list(range(n))", "sum(range(n))",
    "sorted(range(n))", "[*range(n)]", "np.zeros(n)", "np.ones((n // 1000, 1000))",
    "np.ones(np.array([n // 1000, 1000]))", "np.arange(n)", "np.linspace(0, 1, n)",
    "np.eye(n // 4000)", "np.tile([1], n)", "np.repeat([1], n)", "np.bincount([n])",
    "a = np.ones(n // 4000); a[:, None] + a", "a = np.ones(n // 4000); a[:, None] < a",
    "a = np.ones(n // 4000); np.outer(a, a)", "a = np.ones((n // 4000, 1)); a @ a.T",
    "a = np.ones(n // 4000); np.maximum(a[:, None], a)",
    "a = np.zeros(n // 4000, int); a[None, :][a]", "np.random.default_rng(0).normal(0, 1, n)",
    "math.factorial(n // 100)", "'a'.ljust(n)", "f'{1:{n}}'",
    "list(itertools.permutations(range(min(n, 9))))", "sum(itertools.islice(itertools.count(), n))",
    "for _ in range(min(n, 24)): held = held + held + [0]",
    "for _ in range(min(n, 24)): held = [*held, *held, 0]",
    "text = {0: 'a'}\n    for _ in range(min(n, 24)): text[0] = f'{text[0]}{text[0]}'",
    "for _ in range(min(n, 22)): held = [held, held]\n    np.array(held)",
    "held.append(item); np.array(held)",
]  # fmt: skip


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("sums"), {"solutions/sums.py": COURSE})
    course = load_course(folder / "solutions")
    return make_key(course, list(course.exercises.values()))


def defined(source):
    place, names = f"<cell {hash(source)}>", {}
    linecache.cache[place] = (0, None, source.splitlines(True), place)
    exec(compile(source, place, "exec"), names)
    return names


@pytest.mark.parametrize("step", STEPS)
def test_a_huge_step_is_refused_before_it_is_taken(key, step):
    function = defined(ANSWER.format(step))["total"]
    bench, case = Bench(function, reach_of(function, "total"), key["total"]), key["total"].cases[0]
    assert not bench.run(case, STEPS_FOR_A_CASE).error
    twin, lines = next(bench.editable([]))
    lines[1] = lines[1][0], f"{lines[1][1]}; n, item = big, held"
    tracemalloc.start()
    try:
        with bench.edited(twin, lines):
            error = bench.run(case, STEPS_FOR_A_CASE).error
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert isinstance(error, OutOfSteps) and peak < 5 * 10**6


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "if n:\n        with np.errstate():\n            while True: continue",
        "while True:\n        try: sum(range(10**12))\n        except: pass",
        "for _ in range(10**12):\n        try: n += 1; n -= 1; n += 0\n        except: pass",
        "while True:\n        try: total(items)\n        except RecursionError: pass",
    ],
)
def test_no_loop_escapes_the_count(key, loop):
    function = defined(ANSWER.format(loop))["total"]
    bench = Bench(function, reach_of(function, "total"), key["total"])
    for steps in range(2000, 2012):  # So that the count runs out on each of its lines.
        assert isinstance(bench.run(key["total"].cases[0], steps).error, OutOfSteps)


def test_the_search_goes_on_past_edits_that_are_refused(key):
    steps = "np.zeros(n); held.append(item); np.array(held); [n ** n] * n"
    names = defined(ANSWER.format(steps))
    advice = advise(verdict_in(names, "total", key), names, key)
    assert [lead.line for lead in advice.leads] == [8]


def test_guarded_code_means_what_it_did(key):
    function = defined(
        "import numpy as np\ndef total(items):\n"
        "    a = np.array(items); same = a; a[1:] += 1; a -= 1; a[[0]] += 1\n"
        "    seen = {k: 0 for k in [1]}; keys = [1]; seen[keys.pop()] += 2\n"
        "    assert 0 < 1 <= len(f'{a[0]:>{3}}') and not 1 < 0 < items[99] and 7 not in seen\n"
        "    return sum(same[:, None][np.arange(len(a)), 0]) * seen[1] // 2"
    )["total"]
    bench = Bench(function, reach_of(function, "total"), key["total"])
    assert all(bench.run(case, STEPS_FOR_A_CASE).is_right for case in key["total"].cases)
