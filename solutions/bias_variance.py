"""A line through the origin, and the bias and variance of fitting one to a sine."""

import functools

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, Estimate, Seed

chapter = Chapter(
    "bias_variance",
    number=5,
    title="Bias and variance",
    lesson="chapters/bias_variance.html",
    intro="""
    You will write the learner of the lesson and a function that splits an error into its parts.
    Then you will join them, to measure that learner's bias and variance for yourself.
    """,
)

Pair = tuple[float, float]


# slope_through_origin


@chapter.exercise(
    points=2,
    section="Learning a sine from two points",
    example=(np.array([0.5, 1.0]), np.array([1.0, 0.0])),
    forbid=["sklearn.linear_model.LinearRegression"],
    hint="""
    Differentiate the sum with respect to $a$, and set the result to zero. You are left with one
    sum divided by another, and `@` computes each.
    """,
    explanation="""
    The slope is a ratio of two dot products. Nothing is centred, since the line must pass through
    the origin and not through the mean, and an input of 0 simply adds nothing to either sum.
    """,
)
def slope_through_origin(x: np.ndarray, y: np.ndarray) -> float:
    r"""Return the slope of the least-squares line through the origin.

    That is the $a$ which makes $\sum_i (y_i - a x_i)^2$ smallest.

    - `x` and `y` are 1-D arrays of integers or floats, with the same length of at least 1. Some
      inputs may be 0, but not all of them.
    - Return one number, unrounded.
    """
    return (x @ y) / (x @ x)


def scattered(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Inputs of different sizes, none of them 0, and labels that follow no line."""
    x = rng.choice(np.arange(1, 30), n, replace=False) * rng.choice([-1, 1], n) / 10
    return x, rng.uniform(0.5, 4, n).round(1)


@slope_through_origin.cases("there are one or two points")
def few_points(rng: Generator) -> Cases:
    yield np.array([1.0, 2.0]), np.array([3.0, 1.0])
    for n in (1, 2, 2, 2):
        yield scattered(rng, n)


@slope_through_origin.cases("there are more than two points")
def more_points(rng: Generator) -> Cases:
    for n in (3, 4, 6, 10, 20):
        yield scattered(rng, n)


@slope_through_origin.cases("the values are integers, or an input is 0")
def integers_and_zeros(rng: Generator) -> Cases:
    yield np.array([0, 1, 2]), np.array([5, 2, 2])
    for n in (2, 4, 7):
        yield rng.choice(np.arange(1, 10), n, replace=False), rng.integers(-9, 10, n)
        x, y = scattered(rng, n)
        yield np.append(0.0, x[1:]), y


@slope_through_origin.mistake("""Your results match a line that has an intercept. This one must pass
    through the origin, so do not subtract the means, and do not use `np.polyfit`.""")
def with_an_intercept(x: np.ndarray, y: np.ndarray) -> float:
    return slope_through_origin(x - x.mean(), y - y.mean())


@slope_through_origin.mistake("""Your results match `np.polyfit`, which also fits an intercept. This
    line must pass through the origin.""")
def by_polyfit(x: np.ndarray, y: np.ndarray) -> float:
    return np.polyfit(x, y, 1)[0]


@slope_through_origin.mistake("""Your results match the plain mean of the ratios y / x. Least
    squares gives more weight to points that are far from the origin.""")
def mean_of_ratios(x: np.ndarray, y: np.ndarray) -> float:
    return np.mean(y / x)


@slope_through_origin.mistake("""Your results match the sum of y over the sum of x. That makes the
    errors add up to zero, but it does not make their squares smallest.""")
def ratio_of_sums(x: np.ndarray, y: np.ndarray) -> float:
    return y.sum() / x.sum()


@slope_through_origin.mistake("""Your results divide by the square of the sum of x. Square each
    input first, and then add.""")
def square_of_the_sum(x: np.ndarray, y: np.ndarray) -> float:
    return (x @ y) / x.sum() ** 2


@slope_through_origin.mistake(
    "Your function uses only the first two points. There may be any number."
)
def two_points_only(x: np.ndarray, y: np.ndarray) -> float:
    return (x[0] * y[0] + x[1] * y[1]) / (x[0] ** 2 + x[1] ** 2)


@slope_through_origin.mistake("""Your results match the mean of the ratios y / x. Least squares
    gives points far from the origin more say. Set the derivative of the sum of squares to zero, and
    solve for the slope.""")
def ratios_without_zeros(x: np.ndarray, y: np.ndarray) -> float:
    return float(np.mean(y[x != 0] / x[x != 0]))


@slope_through_origin.right
def with_sums(x: np.ndarray, y: np.ndarray) -> float:
    return sum(a * b for a, b in zip(x, y, strict=True)) / sum(a**2 for a in x)


@slope_through_origin.right
def with_lstsq(x: np.ndarray, y: np.ndarray) -> float:
    return np.linalg.lstsq(x[:, None], y, rcond=None)[0][0]


# decompose_error


@chapter.exercise(
    points=4,
    section="Splitting the error",
    example=(np.array([[1.0, 0.0], [3.0, 4.0], [2.0, 2.0]]), np.array([5.0, 1.0])),
    hint="""
    Start with the average hypothesis, which has one value for each column. Which `axis` gives
    that? As a check, your two numbers should add up to `np.mean((predictions - target) ** 2)`.
    """,
    explanation="""
    Averaging down the columns gives the average hypothesis. Bias compares it with the target, and
    variance compares each row with it. Both are squared before any averaging over the inputs, so
    that misses in opposite directions cannot cancel.
    """,
)
def decompose_error(predictions: np.ndarray, target: np.ndarray) -> Pair:
    r"""Return the squared bias and the variance of a table of predictions.

    - `predictions` is a 2-D array of floats with at least one row and one column. Each **row** is
      the hypothesis learned from one training set, and each **column** is one test input.
    - `target` is a 1-D array with the true value $f(x)$ for each column. There is no noise.
    - Return the pair `(squared_bias, variance)`: two numbers, each averaged over the test inputs.
    - Treat the rows as all the training sets that there are, so a variance divides by the number of
      rows, and not by one less.
    """
    average = predictions.mean(axis=0)
    return np.mean((average - target) ** 2), np.mean((predictions - average) ** 2)


def table(rng: Generator, rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    centres = rng.uniform(-3, 3, columns)
    predictions = centres + rng.normal(size=(rows, columns))
    return predictions.round(1), (centres + rng.uniform(-2, 2, columns)).round(1)


@decompose_error.cases("the table has as many rows as columns")
def square(rng: Generator) -> Cases:
    yield np.array([[1.0, 0.0], [3.0, 4.0]]), np.array([5.0, 1.0])
    for size in (2, 3, 4, 5):
        yield table(rng, size, size)


@decompose_error.cases("the numbers of rows and columns differ")
def oblong(rng: Generator) -> Cases:
    for rows, columns in ((3, 2), (2, 3), (5, 3), (3, 6), (12, 4)):
        yield table(rng, rows, columns)


@decompose_error.cases("there is only one training set, or only one test input")
def thin(rng: Generator) -> Cases:
    for rows, columns in ((1, 3), (1, 5), (3, 1), (4, 1), (8, 1)):
        yield table(rng, rows, columns)


@decompose_error.mistake("""Your first number is the whole squared error. Bias compares the target
    with the average prediction, so average over the rows before you square.""")
def error_as_bias(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return np.mean((predictions - target) ** 2), predictions.var(axis=0).mean()


@decompose_error.mistake("""Your bias is averaged over the inputs before it is squared, so misses in
    opposite directions cancel. Square it at each input first.""")
def squared_too_late(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return np.mean(predictions - target) ** 2, predictions.var(axis=0).mean()


@decompose_error.mistake("Your bias is not squared. It is the square that adds to the variance.")
def not_squared(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return np.mean(predictions - target), predictions.var(axis=0).mean()


@decompose_error.mistake("""Your variance is that of the whole table, which also counts how much the
    predictions change from input to input. Find it within each column, and then average.""")
def variance_of_the_table(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return decompose_error(predictions, target)[0], predictions.var()


@decompose_error.mistake("""Your variance is measured around the target. It should be measured
    around the average prediction, and does not involve the target at all.""")
def variance_about_target(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return decompose_error(predictions, target)[0], np.mean((predictions - target) ** 2)


@decompose_error.mistake("""Your variance divides by one less than the number of rows. Divide by the
    number itself, so that the two parts add up to the error exactly.""")
def sample_variance(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return decompose_error(predictions, target)[0], predictions.var(axis=0, ddof=1).mean()


@decompose_error.mistake("""You average along the rows. Each row is one training set, so the average
    hypothesis comes from averaging down each column.""")
def wrong_axis(predictions: np.ndarray, target: np.ndarray) -> Pair:
    return np.mean((predictions.mean(axis=1) - target) ** 2), predictions.var(axis=1).mean()


@decompose_error.mistake("""Your results match totals over the test inputs. Both numbers should be
    averages over them.""")
def summed_over_inputs(predictions: np.ndarray, target: np.ndarray) -> Pair:
    squared_bias, variance = decompose_error(predictions, target)
    return squared_bias * len(target), variance * len(target)


@decompose_error.right
def by_subtraction(predictions: np.ndarray, target: np.ndarray) -> Pair:
    variance = predictions.var(axis=0).mean()
    return np.mean((predictions - target) ** 2) - variance, variance


@decompose_error.right
def column_by_column(predictions: np.ndarray, target: np.ndarray) -> np.ndarray:
    columns = zip(predictions.T, target, strict=True)
    return np.mean([[(column.mean() - f) ** 2, column.var()] for column, f in columns], axis=0)


# simulate_bias_variance


@chapter.exercise(
    points=4,
    section="The average hypothesis",
    example=(2, np.array([0.5, 1.0]), 2000, Seed(0)),
    time_factor=3,  # Drawing from scipy.stats in every run is slow, but right.
    hint="""
    Build the table that `decompose_error` wants, one row at a time. Each row needs a new training
    set, from `rng.uniform`. The test inputs stay the same throughout.
    """,
    explanation="""
    Only the training set changes from run to run, so the spread down a column is the learner's
    variance at that input. `np.outer` multiplies every slope by every test input, which is the
    table of predictions.
    """,
)
def simulate_bias_variance(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    r"""Estimate the squared bias and the variance of a line through the origin, fitted to a sine.

    In each run, draw `n` new inputs independently and uniformly from $[-1, 1]$, and label them with
    $f(x) = \sin \pi x$, with no noise. Fit them with `slope_through_origin`, and predict at
    `x_test`. Then split the error of all those predictions with `decompose_error`.

    - `n` and `runs` are positive integers, and `x_test` is a 1-D array of at least one input.
    - `rng` is a NumPy `Generator`. Draw from it in any order: answers are judged within sampling
      error.
    - Return the pair `(squared_bias, variance)`, each averaged over `x_test`.
    """
    training_sets = rng.uniform(-1, 1, (runs, n))
    slopes = [slope_through_origin(x, np.sin(np.pi * x)) for x in training_sets]
    return decompose_error(np.outer(slopes, x_test), np.sin(np.pi * x_test))


def slopes_of(x: np.ndarray, frequency: float = np.pi) -> np.ndarray:
    return (x * np.sin(frequency * x)).sum(axis=-1) / (x * x).sum(axis=-1)


@functools.cache
def slope_distribution(n: int) -> tuple[np.ndarray, np.ndarray]:
    """Slopes and their probabilities, by quadrature. The sign of an input changes nothing."""
    nodes, weights = np.polynomial.legendre.leggauss(12)
    choices = np.indices([12] * n).reshape(n, -1).T
    return slopes_of((nodes[choices] + 1) / 2), (weights[choices] / 2).prod(axis=1)


@simulate_bias_variance.accept
def within_sampling_error(n: int, x_test: np.ndarray, runs: int, rng: Seed) -> Estimate:
    """Both results follow from the slopes' mean and variance. Allow each eight standard errors.

    Slips at different test inputs are not assumed to cancel, since a student may draw separate
    training sets for each.
    """
    slopes, p = slope_distribution(n)
    mean = p @ slopes
    variance, fourth = p @ (slopes - mean) ** 2, p @ (slopes - mean) ** 4
    mean_slip, variance_slip = 8 * np.sqrt(np.array([variance, fourth - variance**2]) / runs)
    bias, lever = mean * x_test - np.sin(np.pi * x_test), np.mean(x_test**2)
    margins = np.array([2 * np.mean(abs(bias * x_test)) * mean_slip, lever * variance_slip])
    return Estimate((np.mean(bias**2), lever * variance), margins + lever * mean_slip**2)


def simulations(rng: Generator, sizes: tuple[int, ...]) -> Cases:
    for count, n in enumerate(sizes, start=1):
        x_test = np.append(rng.uniform(-1, 1, count - 1), rng.uniform(0.85, 1)).round(2)
        yield n, np.sort(x_test), 2000, Seed(int(rng.integers(2**31)), must_draw=True)


@simulate_bias_variance.cases("a training set has two points")
def two_points(rng: Generator) -> Cases:
    yield from simulations(rng, (2, 2, 2))
    yield 2, np.linspace(-1, 1, 9), 2000, Seed(int(rng.integers(2**31)), must_draw=True)


@simulate_bias_variance.cases("a training set has one point, or more than two")
def other_sizes(rng: Generator) -> Cases:
    yield from simulations(rng, (1, 4, 3, 4))


def parts_of(slopes: np.ndarray, x_test: np.ndarray, frequency: float = np.pi) -> Pair:
    return decompose_error(np.outer(slopes, x_test), np.sin(frequency * x_test))


ONE_SET = """Your variance is zero, so every run has the same training set. Draw new random inputs
    in each run."""


@simulate_bias_variance.mistake(ONE_SET)
def drawn_once(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    return parts_of(slopes_of(rng.uniform(-1, 1, n)), x_test)


@simulate_bias_variance.mistake(ONE_SET)
def evenly_spaced(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    return parts_of(slopes_of(np.linspace(-1, 1, n)), x_test)


@simulate_bias_variance.mistake("Your results match the target sin(x). It should be sin(πx).")
def without_pi(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    return parts_of(slopes_of(rng.uniform(-1, 1, (runs, n)), 1), x_test, 1)


@simulate_bias_variance.mistake("Your results match training sets of two points, whatever `n` is.")
def always_two(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    return parts_of(slopes_of(rng.uniform(-1, 1, (runs, 2))), x_test)


@simulate_bias_variance.mistake(
    "Your results match Gaussian inputs. Draw them uniformly from [-1, 1]."
)
def gaussian_inputs(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    return parts_of(slopes_of(rng.normal(size=(runs, n))), x_test)


@simulate_bias_variance.right
def one_run_at_a_time(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    rows = []
    for _ in range(runs):
        x = 1 - 2 * rng.random(n)
        rows.append(slope_through_origin(x, np.sin(np.pi * x)) * x_test)
    return decompose_error(np.array(rows), np.sin(np.pi * x_test))


@simulate_bias_variance.right
def from_the_slopes_alone(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    slopes = slopes_of(rng.spawn(1)[0].uniform(-1, 1, (n, runs)).T)
    bias = slopes.mean() * x_test - np.sin(np.pi * x_test)
    return np.mean(bias**2), slopes.var(ddof=1) * np.mean(x_test**2)


@simulate_bias_variance.right
def one_input_at_a_time(n: int, x_test: np.ndarray, runs: int, rng: Generator) -> Pair:
    columns = [slopes_of(rng.uniform(-1, 1, (runs, n))) * x for x in x_test]
    return decompose_error(np.column_stack(columns), np.sin(np.pi * x_test))


@chapter.finale
def what_data_buys() -> None:
    """What does more data buy?

    Your simulation measures both parts of the error as the training set grows. One of them should
    fall towards zero, and the other should stop at the floor that the lesson worked out. How many
    points would you collect before you changed the model instead?
    """
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    sizes, x_test = [1, 2, 3, 5, 10, 20, 50, 100], np.linspace(-0.99, 0.99, 100)
    squared_bias, variance = np.array(
        [simulate_bias_variance(n, x_test, 2000, rng) for n in sizes]
    ).T

    _, ax = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    ax.semilogx(sizes, squared_bias, "o-", label="Squared bias")
    ax.semilogx(sizes, variance, "s:", label="Variance")
    ax.axhline(1 / 2 - 3 / np.pi**2, color="grey", linestyle="--", label="Error of the best line")
    ax.set_xticks(sizes, [str(n) for n in sizes])
    ax.set(xlabel="Points in the training set", ylabel="Squared error")
    ax.legend()
    plt.show()
