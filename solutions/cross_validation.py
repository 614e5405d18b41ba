"""Folds, the cross-validation error, and choosing a degree by hand and with scikit-learn."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, Folds, OneOf

from ._shared_mistakes import of_searching

chapter = Chapter(
    "cross_validation",
    number=4,
    title="Cross-validation",
    lesson="chapters/cross_validation.html",
    intro="""
    You will cut rows into folds, score a polynomial on them, and choose its degree. Then you will
    have scikit-learn run a search for you.
    """,
)

KFOLD = "sklearn.model_selection.KFold"
CROSS_VALIDATE = [f"sklearn.model_selection.cross_{name}" for name in ("val_score", "validate")]
GRID_SEARCH = "sklearn.model_selection.GridSearchCV"

Splits = list[tuple[np.ndarray, np.ndarray]]


def splits(order: np.ndarray, k: int) -> Splits:
    """Cut the rows, taken in this order, into k folds."""
    return [(np.setdiff1d(order, test), np.sort(test)) for test in np.array_split(order, k)]


SIX_X, SIX_Y = np.arange(6.0), np.array([2.0, 4, 3, 5, 9, 7])
SIX_FOLDS = splits(np.arange(6), 3)


# kfold_indices


@chapter.exercise(
    points=3,
    section="Take turns",
    example=(5, 2),
    forbid=[KFOLD],
    hint="""
    Make the test parts first. `np.array_split` cuts an array into pieces that need not be equal.
    Each training part is then whatever its test part leaves out.
    """,
    explanation="""
    `np.array_split` gives the leftover rows to the first folds, one each, so no row is lost and
    the sizes stay within one. `np.setdiff1d` keeps the rows that are not in the test part.
    """,
)
def kfold_indices(n: int, k: int) -> Splits:
    """Return the `k` (train, test) pairs of row numbers for k-fold cross-validation.

    - `n` and `k` are integers with `2 <= k <= n`. The rows are numbered 0 to `n - 1`.
    - Return a list of `k` pairs `(train, test)`, each part an array of integers.
    - Every row is in exactly one `test`, and the sizes of the `test` parts differ by at most 1,
      also when `k` does not divide `n`. Each `train` holds all the rows outside its `test`.
    - Which rows share a fold is up to you, so your answer may differ from the example.
    """
    rows = np.arange(n)
    return [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, k)]


@kfold_indices.accept
def any_layout(n: int, k: int) -> Folds:
    return Folds(n, k)


@kfold_indices.cases("k divides n")
def even_folds(rng: Generator) -> Cases:
    yield from [(4, 2), (6, 3)]
    for k in (2, 3, 4, 5):
        yield k * int(rng.integers(2, 7)), k


@kfold_indices.cases("some rows are left over")
def uneven_folds(rng: Generator) -> Cases:
    yield from [(3, 2), (5, 3), (10, 3), (10, 4), (30, 4)]
    for k in (3, 4, 5, 7):
        yield k * int(rng.integers(2, 6)) + int(rng.integers(1, k)), k


@kfold_indices.cases("most folds have a single row")
def tiny_folds(rng: Generator) -> Cases:
    yield 3, 3
    for spare in (0, 1, 2):
        k = int(rng.integers(5, 10))
        yield k + spare, k


def blocks(n: int, starts: np.ndarray, ends: np.ndarray) -> Splits:
    rows = np.arange(n)
    return [(np.setdiff1d(rows, rows[a:b]), rows[a:b]) for a, b in zip(starts, ends, strict=True)]


@kfold_indices.mistake("""Some rows are never tested. When `k` does not divide `n`, folds of `n //
    k` rows leave some over, so make some folds one row longer.""")
def leftovers_dropped(n: int, k: int) -> Splits:
    return blocks(n, np.arange(k) * (n // k), np.arange(1, k + 1) * (n // k))


UNEVEN = """Your folds differ in size by more than one row. Share the leftover rows out, one to a
    fold, instead of letting the last fold make up the difference."""


@kfold_indices.mistake(UNEVEN)
def leftovers_in_last_fold(n: int, k: int) -> Splits:
    return blocks(n, np.arange(k) * (n // k), np.append(np.arange(1, k) * (n // k), n))


@kfold_indices.mistake(UNEVEN)
def size_rounded_up(n: int, k: int) -> Splits:
    size = -(-n // k)
    return blocks(n, np.arange(k) * size, np.arange(1, k + 1) * size)


OVERLAP = """A row is tested in more than one fold. The test parts must not overlap: each should
    start where the one before it stopped."""


@kfold_indices.mistake(OVERLAP)
def end_included(n: int, k: int) -> Splits:
    edges = np.arange(k + 1) * n // k
    return blocks(n, edges[:-1], edges[1:] + 1)


@kfold_indices.mistake(OVERLAP)
def starts_not_shifted(n: int, k: int) -> Splits:
    starts = np.arange(k) * (n // k)
    return blocks(n, starts, starts + n // k + (np.arange(k) < n % k))


@kfold_indices.mistake("Your pairs are (test, train). The training rows come first.")
def held_out_first(n: int, k: int) -> Splits:
    return [(test, train) for train, test in splits(np.arange(n), k)]


@kfold_indices.mistake("""A training part contains rows of its own test part, so the model would be
    examined on rows that it has seen.""")
def trains_on_everything(n: int, k: int) -> Splits:
    return [(np.arange(n), test) for _, test in splits(np.arange(n), k)]


@kfold_indices.mistake("""A training part is not all the other rows, once each. It needs those
    before the test part and those after it.""")
def trains_on_later_rows(n: int, k: int) -> Splits:
    return [(train[train > test[-1]], test) for train, test in splits(np.arange(n), k)]


@kfold_indices.right
def dealt_like_cards(n: int, k: int) -> list:
    return [([i for i in range(n) if i % k != j], list(range(j, n, k))) for j in range(k)]


@kfold_indices.right
def shuffled_first(n: int, k: int) -> Splits:
    parts = np.array_split(np.random.default_rng().permutation(n), k)
    return [(np.concatenate(parts[:j] + parts[j + 1 :]), parts[j]) for j in range(k)]


# cross_validated_mse


@chapter.exercise(
    points=3,
    section="Take turns",
    example=(SIX_X, SIX_Y, 0, SIX_FOLDS),
    forbid=CROSS_VALIDATE,
    hint="""
    Loop with `for train, test in folds`. Inside the loop, fit to `x[train]` and `y[train]` only.
    The example is the table at the start of the lesson, so you can check each fold.
    """,
    explanation="""
    The fit is inside the loop and sees only the training rows, so nothing leaks. Taking the folds
    as an argument lets every model that we compare sit the same exam.
    """,
)
def cross_validated_mse(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    """Return the cross-validation error of a polynomial of the given degree.

    For each fold, fit a polynomial to the training rows by least squares, and find its mean squared
    error on the test rows. `np.polyfit(inputs, labels, degree)` gives the coefficients, and
    `np.polyval(coefficients, inputs)` predicts with them.

    - `x` and `y` are 1-D arrays of numbers, of the same length. `degree` is an integer, 0 or more.
    - `folds` is a list of `(train, test)` pairs of integer arrays, such as `kfold_indices` makes.
      Use these folds. Every `train` has enough rows for the fit.
    - Return one number: the plain average of the folds' errors, even if their sizes differ.
    """
    errors = []
    for train, test in folds:
        coefficients = np.polyfit(x[train], y[train], degree)
        errors.append(np.mean((np.polyval(coefficients, x[test]) - y[test]) ** 2))
    return float(np.mean(errors))


def noisy_curve(rng: Generator, n: int, degree: int) -> tuple[np.ndarray, np.ndarray]:
    """Points near a polynomial. Well-spaced inputs keep every fit well conditioned."""
    x = (np.linspace(-1, 1, n) + rng.uniform(-0.3, 0.3, n) / n).round(2)
    curve = np.polynomial.Chebyshev.basis(degree)(x) * rng.choice([-3, -2, 2, 3])
    return x, (curve + rng.uniform(-2, 2) + rng.normal(0, 0.4, n)).round(1)


@cross_validated_mse.cases("the folds are equal and in order")
def in_order(rng: Generator) -> Cases:
    yield np.arange(4.0), np.array([0.0, 2, 3, 7]), 0, splits(np.arange(4), 2)
    for n, k, degree in ((6, 3, 1), (8, 2, 1), (9, 3, 2), (12, 4, 2), (15, 5, 3)):
        yield *noisy_curve(rng, n, 2), degree, splits(np.arange(n), k)


@cross_validated_mse.cases("the folds are shuffled")
def out_of_order(rng: Generator) -> Cases:
    for n, k, degree in ((6, 3, 0), (8, 4, 1), (12, 3, 2), (16, 4, 3), (20, 5, 4)):
        yield *noisy_curve(rng, n, 3), degree, splits(rng.permutation(n), k)


@cross_validated_mse.cases("the folds differ in size")
def unequal(rng: Generator) -> Cases:
    for n, k, degree in ((5, 2, 0), (7, 3, 1), (7, 5, 1), (10, 4, 2), (14, 4, 3)):
        yield *noisy_curve(rng, n, 2), degree, splits(rng.permutation(n), k)


def misses(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> list[np.ndarray]:
    """For each fold, its predictions less its labels."""
    fits = (np.polyfit(x[train], y[train], degree) for train, _ in folds)
    return [np.polyval(fit, x[test]) - y[test] for fit, (_, test) in zip(fits, folds, strict=True)]


def fold_errors(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> np.ndarray:
    return np.array([np.mean(miss**2) for miss in misses(x, y, degree, folds)])


@cross_validated_mse.mistake(
    "Your polynomial is fitted to all the rows. Each fold needs a new fit, to its training rows.",
    section="Leakage",
)
def fits_all_rows(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return cross_validated_mse(x, y, degree, [(np.arange(len(x)), test) for _, test in folds])


@cross_validated_mse.mistake("Your results match the training error. Score on the test rows.")
def scores_training_rows(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return cross_validated_mse(x, y, degree, [(train, train) for train, _ in folds])


@cross_validated_mse.mistake("""Your results match one mean over all the rows, which gives larger
    folds more say. Here we want each fold's own error, and then the plain average of those.""")
def pooled(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return np.mean(np.concatenate(misses(x, y, degree, folds)) ** 2)


@cross_validated_mse.mistake("Your results match the sum of the folds' errors, not their average.")
def folds_summed(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return fold_errors(x, y, degree, folds).sum()


ONE_FOLD = """Your results match a single fold. Keep the error of every fold, and check that
    `return` comes after the loop."""


@cross_validated_mse.mistake(ONE_FOLD)
def first_fold_only(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return fold_errors(x, y, degree, folds)[0]


@cross_validated_mse.mistake(ONE_FOLD)
def last_fold_only(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return fold_errors(x, y, degree, folds)[-1]


@cross_validated_mse.mistake("You seem to make your own folds. Use the ones that are passed in.")
def own_folds(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    return cross_validated_mse(x, y, degree, kfold_indices(len(x), len(folds)))


@cross_validated_mse.mistake("""Your results match the sum of each fold's squared errors. A fold's
    error is their mean.""")
def squares_summed(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    misses = [np.polyval(np.polyfit(x[a], y[a], degree), x[b]) - y[b] for a, b in folds]
    return float(np.mean([np.sum(miss**2) for miss in misses]))


@cross_validated_mse.mistake("""Your results match the root of each fold's mean squared error. Take
    no root.""")
def root_of_each_fold(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    misses = [np.polyval(np.polyfit(x[a], y[a], degree), x[b]) - y[b] for a, b in folds]
    return float(np.mean([np.sqrt(np.mean(miss**2)) for miss in misses]))


@cross_validated_mse.right
def with_a_polynomial_object(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    total = 0.0
    for train, test in folds:
        fit = np.polynomial.Polynomial.fit(x[train], y[train], degree)
        total += sum((fit(x[i]) - y[i]) ** 2 for i in test) / len(test)
    return total / len(folds)


@cross_validated_mse.right
def by_normal_equations(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits) -> float:
    X = np.vander(x, degree + 1)
    fits = [(np.linalg.inv(X[a].T @ X[a]) @ X[a].T @ y[a], b) for a, b in folds]
    return float(np.mean([np.mean((X[b] @ w - y[b]) ** 2) for w, b in fits]))


# choose_degree


@chapter.exercise(
    points=2,
    section="Choosing a polynomial",
    example=(SIX_X, SIX_Y, [0, 1, 2], SIX_FOLDS),
    forbid=[*CROSS_VALIDATE, GRID_SEARCH],
    hint="""
    Make a list with one error for each degree. `np.argmin` tells you where in that list the
    smallest is, which is not yet the degree.
    """,
    explanation="""
    `min` with a `key` returns the candidate itself, so there is no position to translate. Every
    degree is tried, because the error can rise and then fall again, as it does for the sine.
    """,
)
def choose_degree(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    """Return the degree with the lowest cross-validation error.

    - `x`, `y` and `folds` are as for `cross_validated_mse`, which you should call.
    - `degrees` is a list of one or more different integers, 0 or more, in any order.
    - Return one item of `degrees`. If several tie for the lowest error, any of them is right.
    """
    return min(degrees, key=lambda degree: cross_validated_mse(x, y, degree, folds))


@choose_degree.accept
def any_tied_degree(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> OneOf:
    errors = {degree: cross_validated_mse(x, y, degree, folds) for degree in degrees}
    return OneOf([degree for degree in degrees if errors[degree] < min(errors.values()) + 1e-6])


def mean_loss(x: np.ndarray, y: np.ndarray, degree: int, folds: Splits, power: int) -> float:
    """The cross-validated absolute error for power 1, and squared error for power 2."""
    return float(np.mean([np.mean(abs(miss) ** power) for miss in misses(x, y, degree, folds)]))


def contest(rng: Generator, n: int, degrees: list[int], winner: int) -> tuple:
    """Data and shuffled folds on which `winner` clearly has the lowest error of both kinds."""
    while True:
        data, folds = noisy_curve(rng, n, winner), splits(rng.permutation(n), 3)
        errors = np.array(
            [[mean_loss(*data, d, folds, power) for power in (1, 2)] for d in degrees]
        )
        if (errors > 1.05 * errors[degrees.index(winner)]).sum() == errors.size - 2:
            return *data, degrees, folds


@choose_degree.cases("the degrees count up from 0")
def from_zero(rng: Generator) -> Cases:
    for n, count, winner in ((6, 2, 0), (6, 2, 1), (9, 3, 1), (12, 4, 2), (12, 4, 3), (15, 5, 3)):
        yield contest(rng, n, list(range(count)), winner)


@choose_degree.cases("the degrees start higher, have gaps, or are out of order")
def other_lists(rng: Generator) -> Cases:
    yield contest(rng, 6, [1], 1)
    for degrees, winner in (([1, 2], 1), ([2, 4, 0], 2), ([4, 1, 3], 3), ([3, 2, 1], 1)):
        yield contest(rng, 12, degrees, winner)
    x = np.linspace(0, 1, 30).round(2)
    yield x, np.sin(2 * np.pi * x).round(2), [1, 2, 3], splits(np.arange(30), 4)


def errors_of(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> list[float]:
    return [mean_loss(x, y, degree, folds, 2) for degree in degrees]


@choose_degree.mistake("You return the winner's position in the list. We want the degree there.")
def position(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return int(np.argmin(errors_of(x, y, degrees, folds)))


@choose_degree.mistake("""You return the winner's position plus 1, which is its degree only in the
    list 1, 2, 3 and so on. Look the position up in `degrees`.""")
def position_plus_one(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return position(x, y, degrees, folds) + 1


@choose_degree.mistake("You choose the degree with the highest error. Lower is better.")
def worst(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return degrees[np.argmax(errors_of(x, y, degrees, folds))]


@choose_degree.mistake("""You always choose the highest degree, as training error would. Compare the
    errors on the held-out rows.""")
def by_training_error(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return max(degrees)


@choose_degree.mistake("You return the lowest error. We want the degree that achieves it.")
def the_error(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> float:
    return min(errors_of(x, y, degrees, folds))


@choose_degree.mistake(
    "You seem to stop as soon as the error rises. It can fall again later, so try every degree."
)
def stops_early(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return degrees[np.argmax(np.diff([*errors_of(x, y, degrees, folds), np.inf]) > 0)]


@choose_degree.inherits(of_searching)
def searched_wrongly(
    wrong: Callable, x: np.ndarray, y: np.ndarray, degrees: list, folds: list
) -> int:
    return degrees[wrong([cross_validated_mse(x, y, degree, folds) for degree in degrees])]


@choose_degree.right
def with_argmin(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return np.array(degrees)[np.argmin(errors_of(x, y, degrees, folds))]


@choose_degree.right
def highest_of_a_tie(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> int:
    return -min((mean_loss(x, y, degree, folds, 2), -degree) for degree in degrees)[1]


# grid_search_degree


@chapter.exercise(
    points=2,
    section="Letting scikit-learn do it",
    example=(SIX_X, SIX_Y, [1, 2], SIX_FOLDS),
    needs=["scikit-learn"],
    time_factor=3,
    hint="""
    `cv` accepts a list of folds as well as a number. `sklearn.metrics.get_scorer_names()` lists the
    names that `scoring` accepts. After `fit`, look at `best_params_` and `best_score_`.
    """,
    explanation="""
    The search maximizes, so it is given the negated error, and its best score is negated again on
    the way out. `x` becomes a column, because scikit-learn wants one row per example.
    """,
)
def grid_search_degree(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    """Return the degree with the lowest cross-validated mean *absolute* error, and that error.

    Use `GridSearchCV` on a pipeline of `PolynomialFeatures` and `LinearRegression`. The polynomials
    are still fitted by least squares, but this time a fold is scored by the mean of
    `abs(prediction - label)`, which one wild prediction sways less.

    - `x` and `y` are 1-D arrays of numbers. scikit-learn wants one row per example, so make `x` a
      column first, or it will report that all the fits failed.
    - `degrees` is a list of different integers, 1 or more.
    - `folds` is a list of `(train, test)` pairs of integer arrays. Use these folds.
    - Return the pair `(degree, error)`. The error is the plain average over the folds, and is never
      negative. There will be no ties.
    """
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import PolynomialFeatures

    model = Pipeline([("poly", PolynomialFeatures()), ("linear", LinearRegression())])
    grid = {"poly__degree": degrees}
    search = GridSearchCV(model, grid, cv=folds, scoring="neg_mean_absolute_error")
    search.fit(x[:, None], y)
    return search.best_params_["poly__degree"], -search.best_score_


@grid_search_degree.cases("there are two degrees to choose from")
def two_degrees(rng: Generator) -> Cases:
    for n, degrees, winner in ((6, [1, 2], 1), (9, [1, 2], 2), (11, [2, 4], 2)):
        yield contest(rng, n, degrees, winner)


@grid_search_degree.cases("there are more than two degrees")
def more_degrees(rng: Generator) -> Cases:
    for n, degrees, winner in ((10, [1, 2, 3], 2), (12, [3, 2, 1], 1), (14, [4, 1, 3], 3)):
        yield contest(rng, n, degrees, winner)


def ranked(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits, power: int = 1) -> list:
    scores = [(degree, mean_loss(x, y, degree, folds, power)) for degree in degrees]
    return sorted(scores, key=lambda pair: pair[1])


@grid_search_degree.mistake("""Your search picks the worst degree. It maximizes its score, so the
    score must be the negative of the error.""")
def maximizes_error(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    return ranked(x, y, degrees, folds)[-1]


@grid_search_degree.mistake(
    "Your error is negative. `best_score_` is the error with its sign flipped."
)
def sign_left_on(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    degree, error = ranked(x, y, degrees, folds)[0]
    return degree, -error


@grid_search_degree.mistake("Your results match squared error. This search scores absolute error.")
def squared_error(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    return ranked(x, y, degrees, folds, power=2)[0]


OWN_FOLDS = "Your search makes its own folds. Give it the list of folds as `cv`."


@grid_search_degree.mistake(OWN_FOLDS)
def number_of_folds(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    return ranked(x, y, degrees, kfold_indices(len(x), len(folds)))[0]


@grid_search_degree.mistake(OWN_FOLDS)
def default_folds(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    return ranked(x, y, degrees, kfold_indices(len(x), 5))[0]


@grid_search_degree.right
def with_make_scorer(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> list:
    from sklearn import linear_model, metrics, model_selection, pipeline, preprocessing

    powers = preprocessing.PolynomialFeatures(include_bias=False)
    model = pipeline.make_pipeline(powers, linear_model.LinearRegression())
    scorer = metrics.make_scorer(metrics.mean_absolute_error, greater_is_better=False)
    grid = {"polynomialfeatures__degree": degrees}
    search = model_selection.GridSearchCV(model, grid, cv=folds, scoring=scorer)
    search.fit(x.reshape(-1, 1), y.reshape(-1, 1))
    return [degrees[search.best_index_], abs(search.best_score_)]


@grid_search_degree.right
def with_numpy_alone(x: np.ndarray, y: np.ndarray, degrees: list[int], folds: Splits) -> tuple:
    return ranked(x, y, degrees, folds)[0]


@chapter.finale
def find_the_degree() -> None:
    """Can your functions find the shape behind the noise?

    These 40 points lie near a curve, in random order, so any layout of folds is a fair one. The
    left panel shows your error for each degree, and the right panel the degree that you choose,
    refitted to all the rows. Change the seed, the noise or the number of points. How stable is the
    choice?
    """
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 40)
    y = np.sin(np.pi * x) + rng.normal(0, 0.3, len(x))
    degrees, folds = list(range(1, 11)), list(kfold_indices(len(x), 5))
    best = choose_degree(x, y, degrees, folds)
    by_absolute_error, _ = grid_search_degree(x, y, degrees, folds)
    print(f"Squared error chooses degree {best}, and absolute error {by_absolute_error}.")

    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3.2), layout="constrained")
    left.semilogy(degrees, [cross_validated_mse(x, y, d, folds) for d in degrees], "o-")
    left.set(xlabel="Degree", ylabel="Cross-validated MSE", xticks=degrees)
    grid = np.linspace(x.min(), x.max(), 200)
    right.plot(x, y, ".", label="Data")
    right.plot(grid, np.polyval(np.polyfit(x, y, best), grid), label=f"Degree {best}")
    right.plot(grid, np.sin(np.pi * grid), "--", color="grey", label="Target")
    right.set(xlabel="x", ylabel="y")
    right.legend()
    plt.show()
