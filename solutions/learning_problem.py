"""Mean squared error, expected loss, a random split, and the size of a test set."""

import math

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, RandomIndices, Seed

chapter = Chapter(
    "learning_problem",
    number=1,
    title="The learning problem",
    lesson="chapters/learning_problem.html",
    intro="""
    You will write four small tools for judging a hypothesis, and then use them to see how far a
    test set can be trusted.
    """,
)

Split = tuple[np.ndarray, np.ndarray]


# mean_squared_error


@chapter.exercise(
    points=2,
    section="Loss and training error",
    example=(np.array([2, 3, 5]), np.array([3, 3, 3])),
    forbid=["sklearn.metrics.mean_squared_error"],
    hint="""
    Arithmetic on NumPy arrays works item by item, so `y_true - y_pred` is the array of all the
    misses. You need no loop.
    """,
    explanation="""
    Read the name from right to left: take the errors, square them, and find the mean. Squaring
    first stops a guess that is too high from cancelling one that is too low.
    """,
)
def mean_squared_error(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Return the average squared loss of some predictions.

    $$\mathrm{MSE} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    - `y_true` holds the labels $y_i$, and `y_pred` holds the predictions $\hat y_i$. Both are 1-D
      arrays of numbers, with the same length $n$ of at least 1.
    - Return one number, unrounded.
    """
    return np.mean(np.subtract(y_true, y_pred) ** 2)


@mean_squared_error.cases("the values are whole numbers")
def whole_numbers(rng: Generator) -> Cases:
    yield np.array([1, 5]), np.array([2, 2])
    for n in (2, 3, 4, 6, 10, 20):
        labels = rng.integers(10, size=n)
        yield labels, labels + rng.choice([-4, -3, -1, 2, 5], n)


@mean_squared_error.cases("there are decimals, negative values or perfect predictions")
def any_numbers(rng: Generator) -> Cases:
    for n in (2, 3, 5, 8, 13, 30):
        yield tuple(rng.uniform(-5, 5, (2, n)).round(1))
    perfect = rng.uniform(-5, 5, 4).round(1)
    yield perfect, perfect
    yield np.array([0.5]), np.array([-2.0])


@mean_squared_error.mistake("""Your results match the sum of the squared errors. We want their mean,
    so that the score does not grow with the number of examples.""")
def total(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return np.sum((y_true - y_pred) ** 2)


@mean_squared_error.mistake("""Your results match the square of the mean error. Square each error
    before you average, or misses in opposite directions will cancel.""")
def squared_last(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return np.mean(y_true - y_pred) ** 2


@mean_squared_error.mistake("""Your results match the mean absolute error. Squared loss charges four
    times as much for a miss that is twice as wide.""")
def absolute(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return np.mean(np.abs(y_true - y_pred))


@mean_squared_error.mistake("""Your results match the square root of the mean squared error. That is
    a useful number too, but here we take no root.""")
def with_a_root(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return math.sqrt(mean_squared_error(y_true, y_pred))


@mean_squared_error.mistake("""Your results match squaring only the predictions. A power is worked
    out before a subtraction, so the difference needs brackets.""")
def no_brackets(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return np.mean(y_true - y_pred**2)


@mean_squared_error.mistake("""Your results match the `^` operator, which in Python compares binary
    digits. A power is written `**`.""")
def caret(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return np.mean((y_true - y_pred) ^ 2)


@mean_squared_error.right
def with_a_loop(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return sum((a - b) ** 2 for a, b in zip(y_true, y_pred, strict=True)) / len(y_true)


@mean_squared_error.right
def from_the_norm(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return float(np.linalg.norm(y_pred - y_true)) ** 2 / y_true.size


# expected_loss

MELONS = np.array([[0.24, 0.06], [0.16, 0.24], [0.03, 0.27]])


@chapter.exercise(
    points=3,
    section="True error",
    example=(MELONS, np.array([0, 0, 1]), np.array([[0, 1], [1, 0]])),
    hint="""
    Visit every cell of `probabilities`, with one loop over `x` and another over `y`. For that
    cell, what does the hypothesis predict, and what does that prediction cost?
    """,
    explanation="""
    Each cell of the table is one kind of example, and adds its loss times its probability. The
    probabilities already add up to 1, so there is nothing to divide by.
    """,
)
def expected_loss(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    r"""Return the true error of a hypothesis, when the distribution is known.

    $$E_\text{out}(h) = \sum_{x, y} \mathcal{D}(x, y)\, \ell\big(y, h(x)\big)$$

    The possible inputs are numbered 0, 1, 2 and so on, and so are the classes.

    - `probabilities` is a 2-D array with a row for each input and a column for each class.
      `probabilities[x, y]` is $\mathcal{D}(x, y)$. The whole table adds up to 1.
    - `predictions` is a 1-D array of integers. `predictions[x]` is the class $h(x)$.
    - `loss` is a square array. `loss[y, guess]` is the price of predicting `guess` when the true
      class is `y`. It need not equal `loss[guess, y]`.
    - Return one number, unrounded.

    The example is the lesson's rule "ripe if hollow", with zero-one loss.
    """
    error = 0.0
    for (x, y), probability in np.ndenumerate(probabilities):
        error += probability * loss[y, predictions[x]]
    return error


def world(rng: Generator, inputs: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Probabilities in hundredths, and a hypothesis that does not always give one answer."""
    cells = inputs * classes
    hundredths = 1 + rng.multinomial(100 - cells, rng.dirichlet(np.ones(cells)))
    return hundredths.reshape(inputs, classes) / 100, rng.permutation(inputs) % classes


SHAPES = ((2, 2), (3, 2), (2, 3), (3, 3), (5, 3), (4, 4))


@expected_loss.cases("the loss is zero-one")
def zero_one(rng: Generator) -> Cases:
    yield np.array([[0.4, 0.1], [0.2, 0.3]]), np.array([0, 1]), 1 - np.eye(2, dtype=int)
    for inputs, classes in SHAPES:
        yield *world(rng, inputs, classes), 1 - np.eye(classes, dtype=int)


@expected_loss.cases("the loss is squared")
def squared(rng: Generator) -> Cases:
    for inputs, classes in ((1, 3), (2, 3), (3, 3), (5, 4)):
        labels = np.arange(classes)
        yield *world(rng, inputs, classes), (labels[:, None] - labels) ** 2


@expected_loss.cases("the price of a mistake depends on its direction")
def lopsided(rng: Generator) -> Cases:
    for inputs, classes in SHAPES:
        loss = rng.permutation(classes**2).reshape(classes, classes) + 1
        np.fill_diagonal(loss, 0)
        yield *world(rng, inputs, classes), loss


@expected_loss.mistake("""Your results match reading the loss table the other way round. Its row is
    the true class, and its column is the prediction.""")
def loss_transposed(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return expected_loss(probabilities, predictions, loss.T)


@expected_loss.mistake("""Your results match the probability of a mistake. That is right for
    zero-one loss only. Look up the price of each mistake in `loss`.""")
def loss_ignored(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return expected_loss(probabilities, predictions, loss > 0)


@expected_loss.mistake("""Your results match a plain average of the losses. Common examples should
    count for more than rare ones, so weight each loss by its probability.""")
def unweighted(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return loss[:, predictions].mean()


AVERAGED_TWICE = """Your results match a weighted sum that is then divided again. The probabilities
    add up to 1, so the weighted sum is already an average."""


@expected_loss.mistake(AVERAGED_TWICE)
def over_cells(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return expected_loss(probabilities, predictions, loss) / probabilities.size


@expected_loss.mistake(AVERAGED_TWICE)
def over_inputs(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return expected_loss(probabilities, predictions, loss) / len(probabilities)


@expected_loss.right
def all_at_once(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return np.sum(probabilities * loss[:, predictions].T)


@expected_loss.right
def by_input(probabilities: np.ndarray, predictions: np.ndarray, loss: np.ndarray) -> float:
    return sum((probabilities @ loss)[x, guess] for x, guess in enumerate(predictions))


# split_indices


@chapter.exercise(
    points=3,
    section="The test set",
    example=(8, 3, Seed(0)),
    repeats=300,
    time_factor=4,
    forbid=["sklearn.model_selection.train_test_split", "sklearn.model_selection.ShuffleSplit"],
    hint="""
    Think of dealing cards: shuffle the pack once, and cut it in two. `rng.permutation(n)` gives
    the numbers from 0 to `n - 1` in a random order. (`rng.shuffle` changes an array in place, and
    returns `None`.)
    """,
    explanation="""
    One shuffle and one cut put each row in exactly one part. The shuffle matters because data often
    arrives sorted, by date or by class, and its last rows are then no fair sample.
    """,
)
def split_indices(n: int, n_test: int, rng: Generator) -> Split:
    """Split the row numbers of a data set at random into a training set and a test set.

    - `n` is the number of rows, which are numbered from 0 to `n - 1`.
    - `n_test` is how many of them to hold out. It is at least 1, and less than `n`.
    - `rng` is a NumPy random generator, as made by `np.random.default_rng`. Draw from it, and do
      not make or seed one of your own.
    - Return `(train, test)`: two 1-D arrays of row numbers, in any order, with `n_test` of them in
      `test`. Each row is in exactly one of the two, and every choice of test rows is equally
      likely.

    Your rows need not match the example's. We call your function many times, to see that it is
    fair.
    """
    shuffled = rng.permutation(n)
    return shuffled[n_test:], shuffled[:n_test]


@split_indices.accept
def any_fair_split(n: int, n_test: int, rng: Seed) -> RandomIndices:
    return RandomIndices(n, (n - n_test, n_test), replace=False, thorough=True)


@split_indices.cases("the test set is the smaller part")
def small_test(rng: Generator) -> Cases:
    for n, n_test in ((3, 1), (5, 2), (int(rng.integers(7, 11)), 3)):
        yield n, n_test, Seed(int(rng.integers(2**31)), must_draw=True)


@split_indices.cases("the test set is half of the rows or more")
def large_test(rng: Generator) -> Cases:
    for n, n_test in ((4, 2), (4, 3), (int(rng.integers(6, 9)), 5)):
        yield n, n_test, Seed(int(rng.integers(2**31)), must_draw=True)
    # A faulty shuffle is off by a few percent a row, which takes this many calls to show. The seed
    # is fixed so that a secret key holds this costly case only once.
    yield 10, 5, Seed(1, must_draw=True, repeats=4000)


@split_indices.mistake("""Your function gives the same split every time. Shuffle the rows with the
    `rng` that is passed in, and do not seed a new generator inside the function.""")
def not_shuffled(n: int, n_test: int, rng: Generator) -> Split:
    return np.arange(n - n_test), np.arange(n - n_test, n)


@split_indices.mistake("""Your two parts are the wrong way round. The training rows come first, and
    the second part is the one with `n_test` rows.""")
def test_first(n: int, n_test: int, rng: Generator) -> Split:
    return split_indices(n, n_test, rng)[::-1]


@split_indices.mistake("""Your split uses some rows twice. That happens when the two parts are drawn
    separately, or with replacement. A test row must never be a training row as well.""")
def drawn_separately(n: int, n_test: int, rng: Generator) -> Split:
    return rng.permutation(n)[n_test:], rng.permutation(n)[:n_test]


@split_indices.mistake("""Your parts should have `n - n_test` and `n_test` rows. If you cut a
    shuffle, check where each slice starts and stops. If you draw the test rows, note that
    `rng.integers` can repeat a row, and so can `rng.choice` unless you pass `replace=False`.""")
def with_replacement(n: int, n_test: int, rng: Generator) -> Split:
    test = rng.choice(n, n_test)
    return np.setdiff1d(np.arange(n), test), test


@split_indices.mistake("""Your row numbers go too high. The first row is 0, so the last one is
    `n - 1`.""")
def counted_from_one(n: int, n_test: int, rng: Generator) -> Split:
    train, test = split_indices(n, n_test, rng)
    return train + 1, test + 1


def shuffled_by_swaps(n: int, n_test: int, partners: np.ndarray) -> Split:
    rows = list(range(n))
    for place, partner in enumerate(partners.tolist()):
        rows[place], rows[partner] = rows[partner], rows[place]
    return np.array(rows[n_test:]), np.array(rows[:n_test])


UNFAIR = """Your splits are valid, but some test sets come up more often than others. If you shuffle
    by swapping, each place must swap with one chosen from itself and the places not yet settled.
    Choosing from all places, or never letting a row stay, is unfair. `rng.permutation` is fair."""


@split_indices.mistake(UNFAIR)
def swaps_with_any_place(n: int, n_test: int, rng: Generator) -> Split:
    return shuffled_by_swaps(n, n_test, (rng.random(n) * n).astype(int))


@split_indices.mistake(UNFAIR)
def no_row_may_stay(n: int, n_test: int, rng: Generator) -> Split:
    later = np.arange(1, n)
    return shuffled_by_swaps(n, n_test, later + (rng.random(n - 1) * (n - later)).astype(int))


@split_indices.right
def choose_the_test_rows(n: int, n_test: int, rng: Generator) -> Split:
    test = rng.choice(n, n_test, replace=False)
    return np.setdiff1d(np.arange(n), test), test


@split_indices.right
def with_a_mask(n: int, n_test: int, rng: Generator) -> Split:
    held_out = np.argsort(rng.random(n)) < n_test
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


# holdout_size


@chapter.exercise(
    points=2,
    section="The price of choosing",
    example=(0.05, 0.05, 1),
    hint="""
    Take natural logarithms of both sides, and solve for $n$ on paper. The answer is seldom a whole
    number. Which way must you round, if the inequality is to hold?
    """,
    explanation=r"""
    Solving gives $n \ge \ln(2M/\delta) / (2\varepsilon^2)$, and we round up, since one example
    fewer would break the promise. Accuracy is dear and confidence is cheap: $\varepsilon$ is
    squared, while $\delta$ and $M$ sit inside a logarithm.
    """,
)
def holdout_size(epsilon: float, delta: float, n_hypotheses: int) -> int:
    r"""Return how many test examples Hoeffding's inequality and the union bound ask for.

    We have fixed $M$ hypotheses. With probability at least $1 - \delta$, we want all of their test
    errors to be within $\varepsilon$ of their true errors. That is guaranteed once

    $$2 M e^{-2 n \varepsilon^2} \le \delta .$$

    - `epsilon` and `delta` are numbers strictly between 0 and 1.
    - `n_hypotheses` is $M$, a whole number of at least 1.
    - Return the smallest whole number $n$ for which the inequality holds.
    """
    return int(np.ceil(np.log(2 * n_hypotheses / delta) / (2 * epsilon**2)))


def unrounded_size(epsilon: float, delta: float, n_hypotheses: float) -> float:
    return math.log(2 * n_hypotheses / delta) / (2 * epsilon**2)


def requirement(rng: Generator, n_hypotheses: int) -> tuple[float, float, int]:
    """Arguments whose answer is so far from a whole number that rounding error cannot matter."""
    while True:
        epsilon, delta = (rng.integers([3, 1], [30, 20]) / 100).tolist()
        if 0.05 < unrounded_size(epsilon, delta, n_hypotheses) % 1 < 0.95:
            return epsilon, delta, n_hypotheses


@holdout_size.cases("there is one hypothesis")
def one_hypothesis(rng: Generator) -> Cases:
    yield 0.1, 0.05, 1
    yield 0.2, 0.1, 1
    yield 0.1, 0.02, 1
    for _ in range(5):
        yield requirement(rng, 1)


@holdout_size.cases("there are several hypotheses")
def several_hypotheses(rng: Generator) -> Cases:
    for most in (3, 5, 10, 10, 100, 100, 1000, 10**6):
        yield requirement(rng, int(rng.integers(2, most)))


ROUND_UP = """Your results match rounding down, or to the nearest whole number. A size that is even
    slightly too small breaks the inequality, so always round up."""


@holdout_size.mistake(ROUND_UP)
def rounded_down(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return int(unrounded_size(epsilon, delta, n_hypotheses))


@holdout_size.mistake(ROUND_UP)
def rounded_to_nearest(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return round(unrounded_size(epsilon, delta, n_hypotheses))


@holdout_size.mistake("""Your algebra is right, but examples come in whole numbers. Return the
    smallest whole number that is large enough.""")
def not_rounded(epsilon: float, delta: float, n_hypotheses: int) -> float:
    return unrounded_size(epsilon, delta, n_hypotheses)


@holdout_size.mistake("""Your results match leaving out the 2 in front of M. A test can mislead in
    two directions, too high and too low, and the 2 pays for both.""")
def one_sided(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return math.ceil(unrounded_size(epsilon, delta, n_hypotheses / 2))


@holdout_size.mistake("""Your results match a single hypothesis. Each further one is another chance
    of being misled, so M must come into the answer.""")
def no_union_bound(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return holdout_size(epsilon, delta, 1)


@holdout_size.mistake("""Your results match an epsilon that is not squared. Halving the error bar
    should take four times the examples.""")
def not_squared(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return holdout_size(math.sqrt(epsilon), delta, n_hypotheses)


@holdout_size.mistake("""Your size is negative, so a minus sign has gone astray. The exponent has
    one, and the logarithm of a number below 1 is negative too.""")
def sign_lost(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return math.ceil(-unrounded_size(epsilon, delta, n_hypotheses))


@holdout_size.mistake("""Your results match multiplying the size for one hypothesis by their number.
    Solve the inequality again: M ends up inside the logarithm.""")
def times_the_hypotheses(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return math.ceil(n_hypotheses * math.log(2 / delta) / (2 * epsilon**2))


@holdout_size.mistake("""Your results match a logarithm to base 10. What undoes a power of e is the
    natural logarithm.""")
def base_ten(epsilon: float, delta: float, n_hypotheses: int) -> int:
    return math.ceil(math.log10(2 * n_hypotheses / delta) / (2 * epsilon**2))


@holdout_size.right
def by_counting_up(epsilon: float, delta: float, n_hypotheses: int) -> int:
    n = 1
    while 2 * n_hypotheses * math.exp(-2 * n * epsilon**2) > delta:
        n += 1
    return n


@holdout_size.right
def sharing_the_risk(epsilon: float, delta: float, n_hypotheses: int) -> float:
    return np.ceil(-0.5 * np.log(delta / n_hypotheses / 2) / epsilon / epsilon)


@chapter.finale
def test_the_test() -> None:
    """Does the promise hold?

    We draw some of the lesson's melons, hold out as many as `holdout_size` asks for, and learn a
    rule from 1,000 more. With labels of 0 and 1, the mean squared error is just the share of
    mistakes. We repeat this 500 times. At most 5% of the tests should miss the true error by more
    than `epsilon`. How many do? Try other values.
    """
    import matplotlib.pyplot as plt

    epsilon, rng = 0.05, np.random.default_rng(0)
    melons = np.array([[0.24, 0.06], [0.16, 0.24], [0.03, 0.27]])
    zero_one = np.array([[0, 1], [1, 0]])
    n_test = int(holdout_size(epsilon, 0.05, 1))
    n = n_test + 1000

    misses = []
    for _ in range(500):
        sound, ripe = np.divmod(rng.choice(6, n, p=melons.ravel()), 2)
        train, test = (np.array(part, dtype=int) for part in split_indices(n, n_test, rng))
        rule = np.array([ripe[train][sound[train] == s].mean() > 0.5 for s in range(3)], dtype=int)
        test_error = mean_squared_error(ripe[test], rule[sound[test]])
        misses.append(test_error - expected_loss(melons, rule, zero_one))

    outside = np.mean(np.abs(misses) > epsilon)
    _, ax = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
    ax.hist(misses, bins=20)
    for limit in (-epsilon, epsilon):
        ax.axvline(limit, color="grey", linestyle="--")
    ax.set(xlabel="Test error less true error", ylabel="Tests")
    ax.set_title(f"With {n_test} test melons, {outside:.1%} of tests fall outside the lines")
    plt.show()
