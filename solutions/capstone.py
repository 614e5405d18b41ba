"""An error bar, a decision threshold, and a model that is marked on rows it has not seen."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from autograder.author import Accuracy, Cases, Chapter, OneOf

chapter = Chapter(
    "capstone",
    number=14,
    title="Capstone",
    lesson="chapters/capstone.html",
    intro="""
    You will write two tools that every study needs, an error bar and a search for the best
    decision threshold. Then you will build a model of your own choosing, and find out how it does
    on rows that it has never seen.
    """,
)


# accuracy_interval


@chapter.exercise(
    points=3,
    section="An honest error bar",
    example=(128, 143, 1.96),
    forbid=["scipy.stats.binomtest"],
    hint="""
    Work out the centre and the half-width separately. Both are divided by the same number. As a
    check, a perfect score should give an upper end of 1.
    """,
    explanation="""
    The centre is the measured rate, pulled a little towards one half. The second term under the
    root keeps the interval from collapsing when the measured rate is 0 or 1.
    """,
)
def accuracy_interval(n_right: int, n: int, z: float) -> tuple[float, float]:
    r"""Return the Wilson interval for a model that gets `n_right` of `n` test rows right.

    With $\hat p$ for the share that is right, the two ends are

    $$\frac{\hat p + \frac{z^2}{2n} \pm z \sqrt{\frac{\hat p (1 - \hat p)}{n} + \frac{z^2}{4n^2}}}
    {1 + z^2 / n}$$

    - `n` is an integer of at least 1, and `n_right` is an integer from 0 to `n`.
    - `z` is a positive number that sets the confidence. For example, 1.96 gives 95%.
    - Return the pair `(low, high)`, unrounded, as shares from 0 to 1.
    """
    p = n_right / n
    centre = p + z**2 / (2 * n)
    half_width = z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    scale = 1 + z**2 / n
    return (centre - half_width) / scale, (centre + half_width) / scale


@accuracy_interval.cases("z is 1.96, and some rows are right and some wrong")
def mixed_results(rng: Generator) -> Cases:
    yield 3, 4, 1.96
    for most in (10, 30, 100, 300, 1000):
        n = int(rng.integers(most // 2, most))
        yield int(rng.integers(1, n)), n, 1.96


@accuracy_interval.cases("every row is right, or every row is wrong")
def extreme_results(rng: Generator) -> Cases:
    yield 1, 1, 1.96
    for most in (10, 50, 200):
        n = int(rng.integers(most // 2, most))
        yield n, n, 1.96
        yield 0, n, 1.96


@accuracy_interval.cases("z is not 1.96")
def other_confidences(rng: Generator) -> Cases:
    for z in (1.0, 1.645, 2.0, 2.576, 3.0):
        n = int(rng.integers(10, 200))
        yield int(rng.integers(1, n)), n, z


def wilson_parts(n_right: int, n: int, z: float) -> tuple[float, float]:
    """The interval's centre and half-width."""
    low, high = accuracy_interval(n_right, n, z)
    return (low + high) / 2, (high - low) / 2


def around(centre: float, half_width: float) -> tuple[float, float]:
    return centre - half_width, centre + half_width


SIMPLE_RECIPE = """Your results match the simple recipe, the rate give or take z standard errors. It
    shrinks to nothing after a perfect score. Use Wilson's formula, from the statement."""


@accuracy_interval.mistake(SIMPLE_RECIPE)
def simple_recipe(n_right: int, n: int, z: float) -> tuple[float, float]:
    p = n_right / n
    return around(p, z * math.sqrt(p * (1 - p) / n))


@accuracy_interval.mistake(SIMPLE_RECIPE)
def simple_recipe_clipped(n_right: int, n: int, z: float) -> np.ndarray:
    return np.clip(simple_recipe(n_right, n, z), 0, 1)


@accuracy_interval.mistake("""Your intervals have the right width, but are centred on the measured
    rate. Wilson's centre is pulled towards one half, which keeps both ends between 0 and 1.""")
def centred_on_the_rate(n_right: int, n: int, z: float) -> tuple[float, float]:
    return around(n_right / n, wilson_parts(n_right, n, z)[1])


DENOMINATOR = """Your results match a missing division. The denominator applies to the whole top
    line of the formula, both the centre and the part after the ± sign."""


@accuracy_interval.mistake(DENOMINATOR)
def no_denominator(n_right: int, n: int, z: float) -> np.ndarray:
    return np.array(accuracy_interval(n_right, n, z)) * (1 + z**2 / n)


@accuracy_interval.mistake(DENOMINATOR)
def only_the_width_divided(n_right: int, n: int, z: float) -> tuple[float, float]:
    centre, half_width = wilson_parts(n_right, n, z)
    return around(centre * (1 + z**2 / n), half_width)


BRACKETS = """Your results match a slip with brackets. Python reads `a / 2 * n` as `(a / 2) * n`, so
    a denominator with two factors needs brackets of its own."""


def with_terms(p: float, n: int, z: float, shift: float, under_root: float) -> np.ndarray:
    return np.array(around(p + shift, z * math.sqrt(p * (1 - p) / n + under_root))) / (1 + z**2 / n)


@accuracy_interval.mistake(BRACKETS)
def no_brackets(n_right: int, n: int, z: float) -> np.ndarray:
    return with_terms(n_right / n, n, z, z**2 / 2 * n, z**2 / 4 * n**2)


@accuracy_interval.mistake(BRACKETS)
def no_brackets_in_the_centre(n_right: int, n: int, z: float) -> np.ndarray:
    return with_terms(n_right / n, n, z, z**2 / 2 * n, z**2 / (4 * n**2))


@accuracy_interval.mistake(BRACKETS)
def no_brackets_under_the_root(n_right: int, n: int, z: float) -> np.ndarray:
    return with_terms(n_right / n, n, z, z**2 / (2 * n), z**2 / 4 * n**2)


@accuracy_interval.mistake("Your function always uses 1.96. Use the `z` that it is given.")
def always_95_percent(n_right: int, n: int, z: float) -> tuple[float, float]:
    return accuracy_interval(n_right, n, 1.96)


@accuracy_interval.right
def from_the_counts(n_right: int, n: int, z: float) -> list[float]:
    spread = z * math.sqrt(n_right * (n - n_right) / n + z * z / 4)
    return [min(1, max(0, (n_right + z * z / 2 + s) / (n + z * z))) for s in (-spread, spread)]


@accuracy_interval.right
def as_roots_of_a_quadratic(n_right: int, n: int, z: float) -> np.ndarray:
    return np.sort(np.roots([n + z**2, -2 * n_right - z**2, n_right**2 / n]))


# cheapest_threshold

FIVE_ROWS = (np.array([0.1, 0.3, 0.5, 0.7, 0.9]), np.array([0, 1, 0, 0, 1]))


@chapter.exercise(
    points=3,
    section="Not all mistakes cost the same",
    example=(*FIVE_ROWS, 5, 1),
    hint="""
    Start with the cost of one threshold. `scores >= t` marks the alarms, and combining that mask
    with the labels lets you count each kind of mistake. Then try every score as `t`.
    """,
    explanation="""
    The alarms change only when the threshold passes a score, so there is no need to try values in
    between. Comparing with `>=` treats rows with equal scores alike, as any threshold must. A real
    study would also try a threshold above every score, which never raises the alarm.
    """,
)
def cheapest_threshold(
    scores: np.ndarray, labels: np.ndarray, miss_cost: int, alarm_cost: int
) -> float:
    """Return the decision threshold with the lowest total cost on these rows.

    A threshold `t` raises the alarm on each row whose score is **at least** `t`. Each row of
    class 1 with no alarm costs `miss_cost`. Each row of class 0 with an alarm costs `alarm_cost`.

    - `scores` is a 1-D array of at least one number, in any order. A score may occur more than
      once, and need not be a probability.
    - `labels` holds the true class of each row, 0 or 1. Both costs are positive integers.
    - The thresholds to try are the values in `scores`, and no others. Return the cheapest of
      them, as one number. If several tie, any of them is right.

    In the example, the five thresholds cost 3, 2, 7, 6 and 5.
    """
    costs = []
    for threshold in scores:
        alarm = scores >= threshold
        misses = np.sum(~alarm & (labels == 1))
        false_alarms = np.sum(alarm & (labels == 0))
        costs.append(miss_cost * misses + alarm_cost * false_alarms)
    return scores[np.argmin(costs)]


def costs_of(alarms: np.ndarray, labels: np.ndarray, miss: float, alarm: float) -> np.ndarray:
    """The total cost of each row of alarms."""
    return (alarms != labels) @ np.where(labels == 1, miss, alarm)


@cheapest_threshold.accept
def any_cheapest(scores: np.ndarray, labels: np.ndarray, miss_cost: int, alarm_cost: int) -> OneOf:
    costs = costs_of(scores >= scores[:, None], labels, miss_cost, alarm_cost)
    return OneOf(np.unique(scores[costs == costs.min()]).tolist())


def scored_rows(rng: Generator, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Scores from 1 to 99 as shares, with labels of both classes that roughly follow them."""
    while True:
        labels = (rng.uniform(-20, 120, len(scores)) < scores).astype(int)
        if labels.min() < labels.max():
            return scores / 100, labels


def distinct_scores(rng: Generator, n: int) -> np.ndarray:
    return rng.choice(np.arange(1, 100), n, replace=False)


@cheapest_threshold.cases("the two mistakes cost the same")
def equal_costs(rng: Generator) -> Cases:
    yield np.array([0.8, 0.2, 0.6]), np.array([1, 0, 1]), 1, 1
    for n in (4, 7, 12, 25):
        yield *scored_rows(rng, distinct_scores(rng, n)), 1, 1


@cheapest_threshold.cases("one mistake costs more than the other")
def unequal_costs(rng: Generator) -> Cases:
    yield *FIVE_ROWS, 5, 1
    yield np.array([0.2, 0.4, 0.6, 0.8]), np.array([1, 1, 0, 1]), 1, 3
    yield np.array([0.1, 0.3, 0.4, 0.6, 0.7, 0.9]), np.array([0, 1, 0, 0, 0, 1]), 2, 1
    for n in (6, 10, 16, 24, 30):
        cheap, dear = int(rng.integers(1, 3)), int(rng.integers(3, 10))
        yield *scored_rows(rng, distinct_scores(rng, n)), dear, cheap
        yield *scored_rows(rng, distinct_scores(rng, n)), cheap, dear


@cheapest_threshold.cases("some scores are equal, or are not probabilities")
def awkward_scores(rng: Generator) -> Cases:
    # Both orders of the equal scores, since either may tempt a running total to cut between them.
    for middle in ([0, 0, 1], [1, 0, 0]):
        yield np.array([0.5, 0.5, 0.5, 0.9]), np.array([*middle, 1]), 1, 1
    yield np.array([-2.5]), np.array([1]), 2, 1
    for n in (8, 14, 20, 30):
        scores, labels = scored_rows(rng, rng.integers(1, 7, n) * 15)
        yield (scores * 10 - 4).round(1), labels, int(rng.integers(1, 5)), int(rng.integers(1, 3))


@cheapest_threshold.mistake(
    "Your results match the lowest cost itself. Return the threshold that achieves it."
)
def returns_the_cost(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return costs_of(scores >= scores[:, None], labels, miss, alarm).min()


@cheapest_threshold.mistake("""Your results match the lesson's formula, which is right only for true
    probabilities. Let the rows decide: work out what each score would cost as a threshold.""")
def from_the_formula(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return alarm / (alarm + miss)


# A slip's results depend on how it breaks ties, so each comes in both of the usual orders.
STRICTLY_ABOVE = """Your results match alarms raised only above the threshold. A row whose score
    equals the threshold raises the alarm too."""


@cheapest_threshold.mistake(STRICTLY_ABOVE)
def strictly_above_sorted(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    candidates = np.unique(scores)
    return candidates[costs_of(scores > candidates[:, None], labels, miss, alarm).argmin()]


@cheapest_threshold.mistake(STRICTLY_ABOVE)
def strictly_above_unsorted(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return scores[costs_of(scores > scores[:, None], labels, miss, alarm).argmin()]


def first_cheapest(
    candidates: np.ndarray, scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int
) -> float:
    return candidates[costs_of(scores >= candidates[:, None], labels, miss, alarm).argmin()]


COSTS_SWAPPED = """Your results match the two costs swapped. A miss is a row of class 1 that gets no
    alarm, and a false alarm is a row of class 0 that gets one."""


@cheapest_threshold.mistake(COSTS_SWAPPED)
def costs_swapped_sorted(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return first_cheapest(np.unique(scores), scores, labels, alarm, miss)


@cheapest_threshold.mistake(COSTS_SWAPPED)
def costs_swapped_unsorted(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return first_cheapest(scores, scores, labels, alarm, miss)


COSTS_IGNORED = """Your results match the threshold with the fewest mistakes. Multiply each kind of
    mistake by its own cost before you add them up."""


@cheapest_threshold.mistake(COSTS_IGNORED)
def costs_ignored_sorted(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return first_cheapest(np.unique(scores), scores, labels, 1, 1)


@cheapest_threshold.mistake(COSTS_IGNORED)
def costs_ignored_unsorted(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    return first_cheapest(scores, scores, labels, 1, 1)


@cheapest_threshold.right
def by_running_totals(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    candidates, place = np.unique(scores, return_inverse=True)
    change = np.bincount(place, np.where(labels == 1, miss, -alarm))
    return candidates[np.argmin(np.cumsum(change) - change)]


@cheapest_threshold.right
def highest_of_the_ties(scores: np.ndarray, labels: np.ndarray, miss: int, alarm: int) -> float:
    def cost(t: float) -> int:
        rows = zip(scores, labels, strict=True)
        return sum(miss * (s < t) if y else alarm * (s >= t) for s, y in rows)

    return min(sorted(scores, reverse=True), key=cost)


# fit_and_predict

# Even a tree of one question averages 89%, eight standard deviations above this. A guess gets 50%.
PASS_MARK = 0.7
# One question gets three quarters of the made-up task right, and two get nearly all of it.
PASS_MARK_FOR_TWO_SIGNS = 0.85

# A case holds only what the student is given, so its labels wait here, under its test rows.
held_out: dict[bytes, Accuracy] = {}


@chapter.exercise(
    points=4,
    section="Give the tree some rivals",
    example=(
        np.array([[5.0, 4.5], [5.5, 5.0], [8.0, 7.5], [8.5, 8.0]]),
        np.array([1, 1, 0, 0]),
        np.array([[8.2, 7.9], [5.1, 4.8]]),
    ),
    needs=["scikit-learn"],
    time_factor=16,  # Enough for a grid search over forests, in each of the four tasks.
    hint="""
    Every scikit-learn classifier has `fit` and `predict`. Get one working first, and then see
    whether cross-validation on the training rows prefers another. If you scale the features, put
    the scaler in a pipeline, so that the test rows are scaled in the same way.
    """,
    explanation="""
    This is the lesson's winner, but a tree or a forest passes too. The pipeline learns its scaling
    from the training rows and applies it to the test rows. `predict` answers in the codes that it
    saw in `y_train`, so we never need to know which one means malignant.
    """,
)
def fit_and_predict(X_train: np.ndarray, y_train: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    """Learn from the training rows, and return a predicted class for each test row.

    Use a tree, a forest, logistic regression or another scikit-learn classifier, with or without
    tuning. Keep one call under about five seconds, and leave `n_jobs` at its default.

    - `X_train` and `X_test` are 2-D arrays of numbers with the same columns and no missing values.
    - `y_train` holds the class, 0 or 1, of each training row.
    - Return a 1-D array with a 0 or a 1 for each row of `X_test`. Both mistakes cost the same.

    The checker cuts three tasks from the lesson's data (by Wolberg, Street and Mangasarian), each
    with 160 training rows, 140 test rows and 6 features. It shuffles, rescales and slightly blurs
    the columns, and tosses a coin for which class is called 1. So everything must be learned from
    the arguments.

    For half of the points, get at least 70% of the test rows right in all three. Guessing gets 50%,
    and a good model gets over 90%: the mark is set low so that bad luck cannot fail you.

    The other half is for a made-up task of the same size, with 3 features. There one class needs
    two features to be high at once, so a single question is not enough. Get at least 85% right.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LogisticRegression())
    return model.fit(X_train, y_train).predict(X_test)


TRAIN_PER_CLASS, TEST_PER_CLASS = 80, 70

# Two columns on size, two on dents and two weak ones, so that no draw is hopeless.
COLUMN_POOLS = (
    ("worst radius", "worst perimeter", "worst area"),
    ("mean concave points", "worst concave points", "mean concavity"),
    ("mean texture", "worst texture", "worst smoothness", "worst symmetry"),
)


class Task(NamedTuple):
    X_train: np.ndarray
    y_train: np.ndarray
    X_test: np.ndarray
    y_test: np.ndarray


@cache
def standardized_biopsies() -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Breast Cancer Wisconsin (Diagnostic), by W. H. Wolberg, W. N. Street and O. L. Mangasarian,
    as shipped with scikit-learn.
    """
    from sklearn.datasets import load_breast_cancer

    data = load_breast_cancer()
    X = (data.data - data.data.mean(axis=0)) / data.data.std(axis=0)
    return dict(zip(data.feature_names, X.T, strict=True)), data.target


def draw_task(rng: np.random.Generator) -> Task:
    """A small task, disguised so that its rows cannot be looked up.

    The training and test rows are separate, and each half benign, so a constant scores one half.
    """
    columns, target = standardized_biopsies()
    names = [name for pool in COLUMN_POOLS for name in rng.choice(pool, 2, replace=False)]
    X = np.column_stack([columns[name] for name in rng.permutation(names)])
    # Rescaling alone would keep each column's order, by which its rows could be recognized.
    X = X + rng.normal(0, 0.1, X.shape)
    X = (X * rng.uniform(1, 1.5, len(names)) + rng.uniform(5, 7, len(names))).round(1)
    y = rng.permutation(2)[target]

    size = TRAIN_PER_CLASS + TEST_PER_CLASS
    rows = np.array([rng.choice(np.flatnonzero(y == k), size, replace=False) for k in (0, 1)])
    train, test = (rng.permutation(part.ravel()) for part in np.hsplit(rows, [TRAIN_PER_CLASS]))
    return Task(X[train], y[train], X[test], y[test])


@fit_and_predict.cases("it is tested on rows that it has not seen")
def unseen_rows(rng: Generator) -> Cases:
    for _ in range(3):
        X_train, y_train, X_test, y_test = draw_task(rng)
        held_out[X_test.tobytes()] = Accuracy(y_test, PASS_MARK)
        yield X_train, y_train, X_test


@fit_and_predict.cases("no one feature can tell the classes apart")
def two_signs(rng: Generator) -> Cases:
    columns, codes = rng.permutation(3), rng.permutation(2)

    def rows(count: int) -> tuple[np.ndarray, np.ndarray]:
        signs = rng.permutation(np.tile([[1, 1], [1, 1], [1, 0], [0, 1]], (count // 4, 1)))
        X = np.column_stack([3 * signs, rng.uniform(0, 3, count)]) + rng.normal(5, 0.3, (count, 3))
        return X[:, columns].round(1), codes[signs.min(axis=1)]

    (X_train, y_train), (X_test, y_test) = rows(2 * TRAIN_PER_CLASS), rows(2 * TEST_PER_CLASS)
    held_out[X_test.tobytes()] = Accuracy(y_test, PASS_MARK_FOR_TWO_SIGNS)
    yield X_train, y_train, X_test


@fit_and_predict.accept
def accurate_enough(X_train: np.ndarray, y_train: np.ndarray, X_test: np.ndarray) -> Accuracy:
    return held_out[X_test.tobytes()]


@fit_and_predict.mistake("""Your result does not have one label for each test row. Check that you
    predict on `X_test`, not on `X_train`, and that you call `predict`, not `predict_proba`.""")
def predicts_training_rows(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    return fit_and_predict(X, y, X)


@fit_and_predict.mistake("""Your result holds values other than 0 and 1. We need classes, not
    probabilities or the output of a regressor: use a classifier's `predict`.""")
def regression(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LinearRegression

    return LinearRegression().fit(X, y).predict(X_test)


@fit_and_predict.mistake("""Your model gives every test row the same class. If you scale the
    training rows, the test rows need the very same scaling. If you do not, check that the model
    is allowed to learn more than the baseline.""")
def test_rows_not_scaled(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    from sklearn.tree import DecisionTreeClassifier

    scaled = (X - X.mean(axis=0)) / X.std(axis=0)
    return DecisionTreeClassifier(max_depth=1, random_state=0).fit(scaled, y).predict(X_test)


@fit_and_predict.mistake("""Your predictions are nearly all the wrong way round. Answer in the codes
    that `y_train` uses, without recoding them. Column 1 of `predict_proba` belongs to class 1.""")
def classes_recoded(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    return fit_and_predict(X, 1 - y, X_test)


@fit_and_predict.mistake("""Your model is too simple for the task in which two features matter at
    once. A tree of one question does this. Let it ask more, and choose how many by
    cross-validation.""")
def one_question(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y).predict(X_test)


@fit_and_predict.right
def one_deep_tree(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(random_state=0).fit(X, y).predict(X_test)


@fit_and_predict.right
def a_small_forest(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(15, random_state=0).fit(X, y).predict_proba(X_test)[:, 1] > 0.5


@chapter.finale
def report_on_the_study() -> None:
    """Put your model on trial.

    On the left, your model meets eight different splits of the full breast cancer data, each with
    your error bar. Would one split have been enough to tell it from a model that is two points
    better? On the right, your search picks thresholds for the lesson's logistic regression, as a
    miss grows dearer. See how few rows there are to steer it: it moves in jumps around the
    threshold that the lesson's formula gives.
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_breast_cancer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict, train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, benign = load_breast_cancer(return_X_y=True)
    y = 1 - benign
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for split in range(1, 9):
        X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=split)
        n_right = int(np.sum(fit_and_predict(X_train, y_train, X_test) == y_test))
        left.vlines(split, *accuracy_interval(n_right, len(y_test), 1.96), color="#E69F00")
        left.plot(split, n_right / len(y_test), "o", color="#E69F00")
    left.set(xlabel="Split", ylabel="Test accuracy, with 95% interval")

    model = make_pipeline(StandardScaler(), LogisticRegression())
    risk = cross_val_predict(model, X, y, method="predict_proba")[:, 1]
    prices = [1, 2, 3, 5, 10, 20, 30, 50, 100]
    found = [cheapest_threshold(risk, y, price, 1) for price in prices]
    right.loglog(prices, found, "o-", color="#009E73", label="Your search")
    right.loglog(prices, 1 / (1 + np.array(prices)), "--", color="#222832", label="The formula")
    right.set(xlabel="Cost of a miss, in false alarms", ylabel="Decision threshold")
    right.legend()
    plt.show()
