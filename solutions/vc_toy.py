"""The counting-ones toy and its staircase, dichotomies, and the VC bound."""

import math

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter

chapter = Chapter(
    "vc_toy",
    number=2,
    title="Complexity and the VC dimension",
    lesson="chapters/vc_toy.html",
    intro="""
    You will build the lesson's toy in plain NumPy: first the target, then the staircase. After
    that come the two sides of the theory, counting dichotomies and bounding the gap.
    """,
)


# count_ones


@chapter.exercise(
    points=2,
    section="A toy problem: counting ones",
    example=(np.array([0, 13, 511, 512]),),
    hint="""
    `x % 2` is the last binary digit of `x`, and `x // 2` is what is left when that digit is
    removed. Both work on a whole array at once. When can you stop?
    """,
    explanation="""
    Each pass adds the last digit of every number to its count, and drops that digit. A number that
    has run out of digits is 0, and adds nothing while it waits for the others.
    """,
)
def count_ones(x: np.ndarray) -> np.ndarray:
    """Return how many ones each number has when it is written in binary.

    - `x` is a 1-D array of at least one integer. They range from 0 to a billion, so they may have
      more than ten binary digits.
    - Return a 1-D array with one count for each number, in the same order.

    Any method earns the marks, but you will learn more without the ready-made `bit_count`.
    """
    ones = np.zeros_like(x)
    while np.any(x):
        ones += x % 2
        x = x // 2
    return ones


@count_ones.cases("the numbers are below 1024")
def ten_digits(rng: Generator) -> Cases:
    yield np.array([2, 7])
    yield np.array([0, 1, 1023])
    for n in (2, 3, 4, 6, 10, 20):
        yield rng.integers(1024, size=n)


@count_ones.cases("the numbers have more than ten binary digits")
def more_digits(rng: Generator) -> Cases:
    yield np.array([3, 1024])
    for digits in (11, 12, 16, 20, 25, 29):
        yield rng.integers(2 ** (digits - 1), 2**digits, size=3)
    yield np.array([0, 10**9])


@count_ones.mistake("""Your function looks at only ten binary digits. The numbers here can be
    longer, so keep going until no digits are left.""")
def ten_digits_only(x: np.ndarray) -> np.ndarray:
    return count_ones(x % 1024)


@count_ones.mistake("""Your results match counting the ones in the ordinary decimal digits. Count
    them in binary, where 7 is 111.""")
def in_decimal(x: np.ndarray) -> list[int]:
    return [str(number).count("1") for number in x]


@count_ones.mistake("""Your results match the number of binary digits. Count only the digits that
    are 1.""")
def every_digit(x: np.ndarray) -> list[int]:
    return [int(number).bit_length() for number in x]


@count_ones.mistake("""Your results match a running total. The count should start again from zero
    for each number.""")
def count_not_reset(x: np.ndarray) -> np.ndarray:
    return count_ones(x).cumsum()


@count_ones.right
def from_text(x: np.ndarray) -> list[int]:
    return [bin(number).count("1") for number in x]


@count_ones.right
def by_shifting(x: np.ndarray) -> np.ndarray:
    return (x[:, None] >> np.arange(31) & 1).sum(axis=1)


# fit_groups

Steps = tuple[np.ndarray, np.ndarray, np.ndarray]


@chapter.exercise(
    points=2,
    section="Fitting a staircase",
    example=(np.array([14, 1, 4, 15, 3, 11]), np.array([3, 1, 1, 4, 2, 3]), 2),
    hint="""
    `np.argsort(x)` gives the order that sorts `x`, and you can apply that same order to `y`. After
    that, `reshape` can give each group a row of its own.
    """,
    explanation="""
    Sorting the positions, and not the values, keeps each label with its input. Once each group is
    a row, its edges and its level are a minimum, a maximum and a mean along that row.
    """,
)
def fit_groups(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    """Learn a staircase: return the edges and the level of each group.

    Sort the examples by `x`, and cut them into `n_groups` groups of equal size.

    - `x` and `y` are 1-D arrays of integers, of the same length. `x` may be in any order. An input
      may occur more than once, always with the same label, and each occurrence counts.
    - `n_groups` is at least 1, and divides the number of examples exactly.
    - Return `(left, right, level)`: three 1-D arrays with one item for each group, from the lowest
      inputs to the highest. They hold the group's smallest `x`, its largest `x`, and the mean of
      its labels, rounded to the nearest whole number. You may round an exact half either way.
    """
    order = np.argsort(x, kind="stable")
    inputs = x[order].reshape(n_groups, len(x) // n_groups)
    labels = y[order].reshape(inputs.shape)
    return inputs.min(axis=1), inputs.max(axis=1), labels.mean(axis=1).round()


def examples(rng: Generator, groups: int, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Sorted examples, with a repeated input if there is room, and no mean that ends in a half."""
    while True:
        x = np.sort(rng.choice(10 * groups * size, groups * size, replace=False))
        if size > 3:
            x[2] = x[1]
        y = rng.integers(11, size=x.max() + 1)[x]
        if np.all(y.reshape(groups, size).mean(axis=1) % 1 != 0.5):
            return x, y


@fit_groups.cases("the inputs are already sorted")
def already_sorted(rng: Generator) -> Cases:
    yield np.array([1, 2, 4, 6, 7, 9]), np.array([1, 1, 3, 0, 4, 9]), 2
    for groups, size in ((2, 3), (3, 2), (2, 5), (4, 3), (1, 7), (6, 1)):
        yield *examples(rng, groups, size), groups


@fit_groups.cases("the inputs are out of order")
def shuffled(rng: Generator) -> Cases:
    for groups, size in ((2, 3), (3, 2), (3, 4), (2, 5), (5, 3), (1, 7), (7, 1), (6, 5)):
        x, y = examples(rng, groups, size)
        order = rng.permutation(len(x))
        yield x[order], y[order], groups


@fit_groups.mistake("""Your results match sorting the inputs but leaving the labels where they were.
    Each label must move with its own input.""")
def labels_left_behind(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    return fit_groups(np.sort(x), y, n_groups)


@fit_groups.mistake("""Your results match sorting the inputs and the labels separately. That pairs
    the smallest input with the smallest label. Put both in the order of the inputs.""")
def sorted_separately(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    return fit_groups(np.sort(x), np.sort(y), n_groups)


NOT_SORTED = """Your results match cutting the examples in the order given. Sort them by input
    first, so that each group holds neighbours."""


@fit_groups.mistake(NOT_SORTED)
def first_and_last_unsorted(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    inputs = x.reshape(n_groups, -1)
    return inputs[:, 0], inputs[:, -1], y.reshape(n_groups, -1).mean(axis=1).round()


@fit_groups.mistake(NOT_SORTED)
def extremes_unsorted(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    inputs = x.reshape(n_groups, -1)
    return inputs.min(axis=1), inputs.max(axis=1), y.reshape(n_groups, -1).mean(axis=1).round()


@fit_groups.mistake("""Your edges are right, but your levels are not rounded. Round each mean to the
    nearest whole number.""")
def not_rounded(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    left, right, _ = fit_groups(x, y, n_groups)
    return left, right, y[np.argsort(x)].reshape(n_groups, -1).mean(axis=1)


@fit_groups.mistake("""Your levels are rounded down. `int`, `//` and storing into an array of
    integers all drop the fraction, where we want the nearest whole number.""")
def rounded_down(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    left, right, mean = not_rounded(x, y, n_groups)
    return left, right, mean.astype(int)


@fit_groups.mistake("""Your results match treating `n_groups` as the size of a group. It is the
    number of groups, so each array that you return should have that length.""")
def size_for_number(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    return fit_groups(x, y, len(x) // n_groups)


@fit_groups.right
def with_halves_rounded_up(x: np.ndarray, y: np.ndarray, n_groups: int) -> list[tuple]:
    groups = np.split(np.array(sorted(zip(x, y, strict=True))), n_groups)
    rows = [(g[0, 0], g[-1, 0], int(g[:, 1].mean() + 0.5)) for g in groups]
    return list(zip(*rows, strict=True))


@fit_groups.right
def with_slices(x: np.ndarray, y: np.ndarray, n_groups: int) -> Steps:
    size, order = len(x) // n_groups, np.argsort(x)
    totals = np.add.reduceat(y[order], np.arange(0, len(x), size))
    return x[order][::size], x[order][size - 1 :: size], np.rint(totals / size)


# predict_groups


@chapter.exercise(
    points=2,
    section="Fitting a staircase",
    example=(np.array([0, 7, 8, 12, 20]), np.array([1, 11]), np.array([4, 15]), np.array([1, 3])),
    hint="""
    Put all the edges in one array, and their levels in another of the same length. For one input,
    `np.argmin` of its distances to the edges tells you which level to take.
    """,
    explanation="""
    A column of inputs less a row of edges gives the table of all their differences. Inputs inside
    a group, between groups and beyond the ends need no separate treatment: each has a nearest edge.
    """,
)
def predict_groups(
    x: np.ndarray, left: np.ndarray, right: np.ndarray, level: np.ndarray
) -> np.ndarray:
    """Return a staircase's predictions: each input gets the level of the nearest edge.

    - `x` is a 1-D array of at least one integer, in any order.
    - `left`, `right` and `level` are 1-D arrays, as returned by `fit_groups`. Group `i` has edges
      at `left[i]` and `right[i]`, and both carry `level[i]`. There is at least one group.
    - Return a 1-D array with one prediction for each input, in the order of `x`.
    - The ends are not pinned, so an input beyond the outermost edge gets that edge's level. If two
      edges are equally near, either level is right.
    """
    edges, levels = np.concatenate([left, right]), np.concatenate([level, level])
    return levels[np.abs(x[:, None] - edges).argmin(axis=1)]


def staircase(rng: Generator, groups: int) -> Steps:
    """Edges an odd distance apart, so that no integer is halfway between two of them."""
    edges = 5 + np.cumsum(rng.choice([3, 5, 9, 15], 2 * groups))
    return edges[::2], edges[1::2], rng.choice(np.arange(1, 11), groups, replace=False)


@predict_groups.cases("the inputs lie within the groups, or beyond the ends")
def within_or_beyond(rng: Generator) -> Cases:
    yield np.array([0, 3, 9, 12]), np.array([2, 9]), np.array([4, 9]), np.array([1, 5])
    for groups in (1, 2, 2, 3, 4, 6):
        left, right, level = staircase(rng, groups)
        x = np.concatenate([left, right, rng.integers(left, right), [left[0] - 3, right[-1] + 4]])
        yield rng.permutation(x), left, right, level


@predict_groups.cases("an input lies between two groups")
def between_groups(rng: Generator) -> Cases:
    yield np.array([8, 11]), np.array([0, 12]), np.array([7, 13]), np.array([2, 6])
    for groups in (2, 2, 3, 3, 4, 5, 8):
        left, right, level = staircase(rng, groups)
        middles = (right[:-1] + left[1:]) // 2
        yield rng.permutation(np.concatenate([middles, middles + 1])), left, right, level


@predict_groups.mistake("""Your results match measuring to the middle of each group. Measure to the
    edges: an input can be close to a wide group and far from its middle.""")
def nearest_middle(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    left, right, level = steps
    return predict_groups(x, (left + right) / 2, (left + right) / 2, level)


@predict_groups.mistake("""Your results match measuring to the left edges only. Each group has a
    right edge too, with the same level.""")
def left_edges_only(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    left, _, level = steps
    return predict_groups(x, left, left, level)


SIGNED = """Your function gives every input the level of one outermost group. That happens when
    differences keep their sign. A distance is the absolute value of a difference."""


@predict_groups.mistake(SIGNED)
def input_less_edge(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    _, right, level = steps
    return level[(x[:, None] - right).argmin(axis=1)]


@predict_groups.mistake(SIGNED)
def edge_less_input(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    left, _, level = steps
    return level[(left - x[:, None]).argmin(axis=1)]


ONE_SIDE = """Your function gives a whole gap to the group on one side of it. An input between two
    groups should go to whichever edge is nearer."""


@predict_groups.mistake(ONE_SIDE)
def gap_goes_down(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    left, _, level = steps
    return level[np.searchsorted(left[1:], x, side="right")]


@predict_groups.mistake(ONE_SIDE)
def gap_goes_up(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    _, right, level = steps
    return level[np.searchsorted(right[:-1], x)]


@predict_groups.mistake(
    """Your function answers 0 for inputs that are in no group. They should get the level of the
    nearest edge, even beyond the ends.""",
    section="A default that hurts",
)
def zero_outside(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    left, right, level = steps
    return ((left <= x[:, None]) & (x[:, None] <= right)) @ level


@predict_groups.mistake("""Your results match the number of the nearest group. Use it to look up
    that group's level.""")
def number_of_the_group(
    x: np.ndarray, left: np.ndarray, right: np.ndarray, level: np.ndarray
) -> np.ndarray:
    return predict_groups(x, left, right, np.arange(len(level)))


@predict_groups.right
def cut_at_the_midpoints(x: np.ndarray, *steps: np.ndarray) -> np.ndarray:
    left, right, level = steps
    return level[np.digitize(x, (right[:-1] + left[1:]) / 2)]


@predict_groups.right
def one_input_at_a_time(x: np.ndarray, *steps: np.ndarray) -> list[int]:
    groups = list(zip(*steps, strict=True))
    return [min((min(abs(v - a), abs(v - b)), y) for a, b, y in groups)[1] for v in x]


# count_dichotomies


@chapter.exercise(
    points=2,
    section="Count behaviours",
    example=(np.array([30, 34, 40]), np.array([[31, 50], [32, 45], [28, 34], [35, 36]])),
    hint="""
    For each interval, work out its Yes or No at every point. A Python `set` keeps one copy of each
    thing that you add to it. It cannot hold arrays, but it can hold tuples.
    """,
    explanation="""
    Each hypothesis is boiled down to its pattern of answers, and a set forgets the repeats. However
    many intervals we try, the count can never pass the growth function.
    """,
)
def count_dichotomies(points: np.ndarray, intervals: np.ndarray) -> int:
    r"""Return how many different dichotomies some intervals produce on some points.

    - `points` is a 1-D array of at least one number, in any order.
    - `intervals` is a 2-D array with at least one row. Each row `[a, b]` has $a \le b$, and is the
      hypothesis that says Yes when $a \le x \le b$, ends included.
    - Return one whole number. Two hypotheses count once if they agree on every point. Saying No to
      every point is a dichotomy like any other.
    """
    return len({tuple((a <= points) & (points <= b)) for a, b in intervals})


def intervals_between(rng: Generator, ends: np.ndarray, count: int) -> np.ndarray:
    return np.sort(rng.choice(ends, (count, 2)), axis=1)


@count_dichotomies.cases("no interval ends on a point")
def ends_between_points(rng: Generator) -> Cases:
    yield np.array([2, 6]), np.array([[1, 3], [0, 4], [5, 7]])
    yield np.array([2, 6]), np.array([[1, 3], [3, 5], [1, 7], [5, 9]])
    for n, count in ((1, 5), (2, 5), (3, 6), (3, 12), (4, 10), (5, 20), (8, 40)):
        points = 2 * rng.choice(2 * n, n, replace=False)
        yield points, intervals_between(rng, np.arange(-1, 4 * n, 2), count)


@count_dichotomies.cases("an interval ends exactly on a point")
def ends_on_points(rng: Generator) -> Cases:
    yield np.array([1, 2, 3]), np.array([[1, 1], [2, 2], [3, 3]])
    for n, count in ((2, 6), (3, 5), (3, 9), (4, 8), (5, 15), (7, 30)):
        points = rng.choice(3 * n, n, replace=False)
        yield points, intervals_between(rng, points, count)


def answers(points: np.ndarray, intervals: np.ndarray) -> np.ndarray:
    return (intervals[:, :1] <= points) & (points <= intervals[:, 1:])


@count_dichotomies.mistake("""Your results match the number of different intervals. Two different
    intervals count only once if they give the same answers on these points.""")
def different_intervals(points: np.ndarray, intervals: np.ndarray) -> int:
    return len(np.unique(intervals, axis=0))


@count_dichotomies.mistake("""Your results leave out the dichotomy that says No to every point. It
    counts too, whenever some interval produces it.""")
def all_no_left_out(points: np.ndarray, intervals: np.ndarray) -> int:
    return len({tuple(row) for row in answers(points, intervals) if row.any()})


@count_dichotomies.mistake("""Your results match comparing how many points each interval holds.
    Yes, No and No, Yes are different dichotomies, so compare which points it holds.""")
def by_size(points: np.ndarray, intervals: np.ndarray) -> int:
    return len(set(answers(points, intervals).sum(axis=1)))


ENDS = """Your results match intervals that leave out an end. A point that is exactly on either end
    gets Yes."""


@count_dichotomies.mistake(ENDS)
def open_ends(points: np.ndarray, intervals: np.ndarray) -> int:
    return len({tuple((a < points) & (points < b)) for a, b in intervals})


@count_dichotomies.mistake(ENDS)
def open_right_end(points: np.ndarray, intervals: np.ndarray) -> int:
    return len({tuple((a <= points) & (points < b)) for a, b in intervals})


@count_dichotomies.mistake("""Your results match the number of intervals. Two intervals that give
    every point the same answer count once, so collect the patterns of answers and count the
    distinct ones.""")
def every_interval_counted(points: np.ndarray, intervals: np.ndarray) -> int:
    return len(intervals)


@count_dichotomies.mistake("""Your results match the number of ways to label the points. Count only
    the ways that the given intervals produce.""")
def all_labellings(points: np.ndarray, intervals: np.ndarray) -> int:
    return 2 ** len(points)


@count_dichotomies.right
def unique_rows(points: np.ndarray, intervals: np.ndarray) -> int:
    return len(np.unique(answers(points, intervals), axis=0))


@count_dichotomies.right
def sets_of_points(points: np.ndarray, intervals: np.ndarray) -> int:
    return len({frozenset(x for x in points if a <= x <= b) for a, b in intervals})


# vc_bound


@chapter.exercise(
    points=2,
    section="The VC bound",
    example=(1000, 1, 0.05),
    hint="""
    `math.comb(a, b)` is $\\binom{a}{b}$, once you `import math`. Work out the sum first.
    How many terms does it have, and on how many points?
    """,
    explanation="""
    The sum runs from 0 up to and including `d_vc`, on `2 * n` points: the sample and its imagined
    twin. It grows quickly, but the logarithm tames it.
    """,
)
def vc_bound(n: int, d_vc: int, delta: float) -> float:
    r"""Return the complexity penalty of the VC bound.

    Use Sauer's lemma in place of the growth function, so that the penalty is

    $$\sqrt{\frac{8}{n} \ln \frac{4m}{\delta}}, \quad \text{where} \quad
    m = \sum_{i=0}^{d_\text{VC}} \binom{2n}{i} .$$

    - `n` is the number of training examples, a whole number from 1 to 100,000.
    - `d_vc` is the VC dimension, a whole number from 1 to 5, and at most `n`. The checker picks
      the two so that $m$ stays below 500 million.
    - `delta` is strictly between 0 and 1.
    - Return one number, unrounded, even if it is above 1.
    """
    dichotomies = sum(math.comb(2 * n, i) for i in range(d_vc + 1))
    return math.sqrt(8 / n * math.log(4 * dichotomies / delta))


@vc_bound.cases("there are few examples, so that the penalty is above 1")
def few_examples(rng: Generator) -> Cases:
    yield 2, 1, 0.1
    for d_vc in (1, 1, 2, 2, 3, 4, 5):
        yield int(rng.integers(5, 20)), d_vc, int(rng.integers(1, 20)) / 100


@vc_bound.cases("there are many examples")
def many_examples(rng: Generator) -> Cases:
    # Four times the sum must fit NumPy's default integer, which in the browser has 32 bits.
    for d_vc, most in ((1, 1000), (1, 10_000), (1, 100_000), (2, 1000), (2, 10_000), (3, 500)):
        yield most // 100 * int(rng.integers(50, 101)), d_vc, int(rng.integers(1, 20)) / 100


def penalty(n: int, dichotomies: float, delta: float) -> float:
    return math.sqrt(8 / n * math.log(4 * dichotomies / delta))


@vc_bound.mistake("""Your results match counting dichotomies on n points. The bound counts them on
    2n, because its proof brings in a second sample.""")
def one_sample(n: int, d_vc: int, delta: float) -> float:
    return penalty(n, sum(math.comb(n, i) for i in range(d_vc + 1)), delta)


@vc_bound.mistake("""Your sum stops one term early. It includes the term for `d_vc` itself, and
    `range` stops just before its limit.""")
def last_term_missing(n: int, d_vc: int, delta: float) -> float:
    return vc_bound(n, d_vc - 1, delta)


@vc_bound.mistake("""Your results match only the last term of Sauer's sum. Add up all the terms,
    starting from 0.""")
def last_term_only(n: int, d_vc: int, delta: float) -> float:
    return penalty(n, math.comb(2 * n, d_vc), delta)


@vc_bound.mistake("""Your results match the square of the penalty. The whole expression goes under a
    square root.""")
def no_root(n: int, d_vc: int, delta: float) -> float:
    return vc_bound(n, d_vc, delta) ** 2


@vc_bound.mistake("""Your results match a logarithm to base 2. This one undoes an exponential, so it
    is the natural logarithm.""")
def base_two(n: int, d_vc: int, delta: float) -> float:
    return vc_bound(n, d_vc, delta) / math.sqrt(math.log(2))


@vc_bound.mistake("""Your results match the shortcut (2n)^d + 1. The statement asks for the exact
    sum of binomial coefficients.""")
def polynomial_bound(n: int, d_vc: int, delta: float) -> float:
    return math.sqrt(8 / n * math.log(4 * ((2 * n) ** d_vc + 1) / delta))


@vc_bound.right
def numpy_log_of_the_exact_sum(n: int, d_vc: int, delta: float) -> float:
    dichotomies = sum(math.comb(2 * n, i) for i in range(d_vc + 1))
    return math.sqrt(8 / n * (np.log(dichotomies) + np.log(4 / delta)))


@vc_bound.right
def with_the_browsers_integers(n: int, d_vc: int, delta: float) -> float:
    terms = np.array([math.comb(2 * n, i) for i in range(d_vc + 1)], dtype=np.int32)
    return np.sqrt(8 / n * (np.log(4 * terms.sum(dtype=np.int32)) - np.log(delta)))


@vc_bound.right
def term_by_term(n: int, d_vc: int, delta: float) -> float:
    i = np.arange(d_vc)
    return penalty(n, 1 + np.cumprod((2 * n - i) / (i + 1)).sum(), delta)


@vc_bound.right
def in_logarithms(n: int, d_vc: int, delta: float) -> float:
    i, log_gamma = np.arange(d_vc + 1), np.vectorize(math.lgamma)
    terms = log_gamma(2 * n + 1) - log_gamma(i + 1) - log_gamma(2 * n - i + 1)
    return (8 * (np.logaddexp.reduce(terms) + np.log(4 / delta)) / n) ** 0.5


@chapter.finale
def more_data() -> None:
    """What does more data buy?

    On the left, your staircase learns from 90 examples and then from 720, averaged over five draws.
    Why does memorizing stop hurting, when there are only 1,024 inputs and no noise? On the right is
    the theory's view: a larger VC dimension needs more examples to reach the same penalty. The
    printed line checks the growth function of intervals by brute force.
    """
    import matplotlib.pyplot as plt

    every_interval = np.array([[a, b] for a in range(21) for b in range(a, 21)])
    counts = [count_dichotomies(np.arange(1, 2 * n, 2), every_interval) for n in range(1, 11)]
    print("Dichotomies of intervals on 1 to 10 points:", *counts)

    rng, inputs = np.random.default_rng(0), np.arange(1024)
    target = np.array(count_ones(inputs.copy()), dtype=int)

    def true_error(x: np.ndarray, n_groups: int) -> float:
        steps = map(np.array, fit_groups(x, target[x], n_groups))
        return np.mean((target - predict_groups(inputs, *steps)) ** 2)

    _, (toy, theory) = plt.subplots(1, 2, figsize=(8, 3.4), layout="constrained")
    for n, style in ((90, "o-"), (720, "s--")):
        groups = [g for g in (1, 3, 9, 18, 45, 90, 240, 720) if g <= n]
        samples = rng.integers(1024, size=(5, n))
        errors = [np.mean([true_error(x.copy(), g) for x in samples]) for g in groups]
        toy.semilogx(groups, errors, style, label=f"{n} examples")
    toy.set(xlabel="Number of groups", ylabel="True error", ylim=(0, 2.7))
    toy.legend()

    sizes = [20, 50, 100, 200, 500]
    for d_vc, style in ((3, "^:"), (2, "s--"), (1, "o-")):
        bounds = [vc_bound(n, d_vc, 0.05) for n in sizes]
        theory.plot(sizes, bounds, style, label=f"VC dimension {d_vc}")
    theory.set(xlabel="Training examples", ylabel="VC penalty")
    theory.legend()
    plt.show()
