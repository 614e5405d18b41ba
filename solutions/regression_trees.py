"""Regression trees, two measures of importance, and the gaps in a table."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.author import Between, Cases, Chapter, OneOf

from ._random_trees import cut
from ._shared_mistakes import of_weighting
from .decision_trees import predict_tree

chapter = Chapter(
    "regression_trees",
    number=12.5,
    title="Regression trees",
    lesson="chapters/regression_trees.html",
    optional=True,
    intro="""
    You will score a split, grow a tree that predicts numbers, and ask it in two ways which columns
    matter. The last exercise stands alone, and uses pandas.
    """,
)

SKLEARN = ["sklearn.tree.DecisionTreeRegressor"]
DEGREES, SOLD = np.array([14.0, 16, 18, 22, 24, 28]), np.array([10.0, 14, 12, 30, 26, 40])


def sales(rng: Generator, n: int, d: int, levels: int = 30) -> tuple[np.ndarray, np.ndarray]:
    """Labels that loosely follow every column. They are halves, so that their sums are exact."""
    X = np.column_stack([rng.choice(levels, n, replace=levels < n) for _ in range(d)])
    return X - 3.0, np.round(X.sum(axis=1) * 60 / levels + rng.normal(0, 12, n)) / 2 - 10


# variance_reduction


@chapter.exercise(
    points=2,
    section="Variance reduction",
    example=(DEGREES, SOLD, 20.0),
    forbid=SKLEARN,
    hint="""
    The mask `feature <= threshold` selects the left labels, and its mean is their share of the
    rows. `np.var` divides by $n$, as we want, but gives `nan` for no labels at all.
    """,
    explanation="""
    Each mask both selects a side and gives its weight. If one side is empty, the other is the whole
    node, and the two variances cancel.
    """,
    equivalent={"left = feature > threshold": "It swaps the two terms of a sum."},
)
def variance_reduction(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    r"""Return the fall in the variance of the labels when the rows are split at a threshold.

    $$\Delta = \operatorname{Var}(y) - \frac{n_L}{n} \operatorname{Var}(y_L) -
    \frac{n_R}{n} \operatorname{Var}(y_R)$$

    Rows with `feature <= threshold` go left, and the others go right. A variance is the mean
    squared distance from the mean: it divides by the number of labels, and not by one less.

    - `feature` and `y` are 1-D arrays of numbers, of the same length and in any order. There is at
      least one row.
    - Return one number. If all the rows go the same way, it is 0.
    """
    left = feature <= threshold
    return np.var(y) - sum(side.mean() * np.var(y[side]) for side in (left, ~left) if side.any())


@variance_reduction.cases("the threshold lies between two values")
def between_values(rng: Generator) -> Cases:
    yield np.array([1.0, 2, 3]), np.array([0.0, 2, 7]), 2.5
    for n in (5, 7, 9, 13, 20):
        X, y = sales(rng, n, 1)
        yield X[:, 0], y, np.sort(X[:, 0])[n // 3] + 0.5


@variance_reduction.cases("a value equals the threshold")
def on_a_value(rng: Generator) -> Cases:
    yield np.array([1.0, 2, 3]), np.array([1.0, 1, 4]), 2.0
    for n in (6, 8, 10, 14):
        X, y = sales(rng, n, 1, levels=5)
        yield X[:, 0], y, np.sort(X[:, 0])[n // 3]


@variance_reduction.cases("one side has a single row, or none")
def lopsided(rng: Generator) -> Cases:
    yield np.array([1.0, 2]), np.array([1.0, 3]), 5.0
    for n in (3, 5, 7):
        X, y = sales(rng, n, 1)
        for threshold in (X.min() - 1, X.min() + 0.5, X.max() + 1):
            yield X[:, 0], y, threshold


def sides(feature: np.ndarray, y: np.ndarray, threshold: float) -> list[np.ndarray]:
    return [side for side in (y[feature <= threshold], y[feature > threshold]) if len(side)]


def fall(spread: Callable, feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return spread(y) - sum(len(s) / len(y) * spread(s) for s in sides(feature, y, threshold))


@variance_reduction.inherits(
    of_weighting, "unweighted", "summed", "weighted_then_averaged", "weighted_by_counts"
)
def weighted_wrongly(wrong: Callable, feature: np.ndarray, y: np.ndarray, t: float) -> float:
    parts = sides(feature, y, t)
    return np.var(y) - wrong(np.array([len(p) for p in parts]), np.array([p.var() for p in parts]))


@variance_reduction.mistake("""Your results match variances that divide by n - 1, as pandas and the
    statistics module do. Here a variance is a mean, so divide by n.""")
def sample_variance(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return fall(lambda s: np.var(s, ddof=1) if len(s) > 1 else 0, feature, y, threshold)


@variance_reduction.mistake("Your results match standard deviations. A variance has no root.")
def standard_deviation(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return fall(np.std, feature, y, threshold)


@variance_reduction.mistake(
    "Your results match the variance that stays. We want the part that goes."
)
def what_stays(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return np.var(y) - fall(np.var, feature, y, threshold)


@variance_reduction.mistake("""Your results match the saving in the total of the squared errors. We
    want the saving per row.""")
def total_saving(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return len(y) * fall(np.var, feature, y, threshold)


@variance_reduction.mistake(
    "Your function sends a value that equals the threshold right, not left."
)
def strictly_below(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return fall(np.var, feature, y, threshold - 1e-9)


@variance_reduction.mistake("""Your results match the variance of the feature. The feature only
    decides which side a row goes to. Measure the variance of the labels.""")
def of_the_feature(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    return fall(np.var, feature, feature, threshold)


@variance_reduction.mistake("""Your function gives `nan` when a side is empty. No labels have no
    mean, and 0 times `nan` is still `nan`, so deal with that case first.""")
def empty_side(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    is_split = len(sides(feature, y, threshold)) == 2
    return fall(np.var, feature, y, threshold) if is_split else np.nan


@variance_reduction.right
def from_the_two_means(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    left, right = y[feature <= threshold], y[feature > threshold]
    if len(left) == 0 or len(right) == 0:
        return 0
    return len(left) * len(right) / len(y) ** 2 * (left.mean() - right.mean()) ** 2


@variance_reduction.right
def variance_of_the_predictions(feature: np.ndarray, y: np.ndarray, threshold: float) -> float:
    left = feature <= threshold
    return float(np.var([y[left == side].mean() for side in left]))


# regression_tree


@chapter.exercise(
    points=4,
    section="Variance reduction",
    example=(DEGREES[:, None], SOLD, 1),
    forbid=SKLEARN,
    hint="""
    This is CART with two changes. Gather every column's midpoints, from `np.unique`, and score them
    with `variance_reduction`. This time the *highest* score wins, even if it is 0.
    """,
    explanation="""
    All three reasons to stop leave the list of splits empty, so one line makes every leaf.
    Midpoints of distinct values leave a row on each side, so the recursion ends, and no leaf takes
    the mean of nothing.
    """,
    equivalent={"left = X[:, j] < t": "No value equals a midpoint."},
)
def regression_tree(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    """Grow a regression tree that asks at most `max_depth` questions on any path.

    Return a **leaf**, which is just the mean of the labels, if `max_depth` is 0, if all the labels
    are the same, or if no column has two distinct values.

    Otherwise try the midpoint of each gap between neighbouring distinct values, in every column.
    Take the column `j` and threshold `t` with the highest `variance_reduction`, and return
    `{"feature": j, "threshold": t, "left": ..., "right": ...}`. The left subtree is grown from the
    rows with `X[:, j] <= t`, and the right one from the others.

    - `X` is a 2-D array of numbers with one row per example, at least one row, and nothing
      missing. `y` holds a number for each row. `max_depth` is an integer, 0 or more.
    - Split even if the reduction is 0. A column may be asked about again further down.
    - Where splits tie, any of them is right. So is any threshold that parts the rows in the same
      way.
    """
    splits = []
    if max_depth > 0 and len(np.unique(y)) > 1:
        for j, feature in enumerate(X.T):
            values = np.unique(feature)
            for t in (values[:-1] + values[1:]) / 2:
                splits.append((variance_reduction(feature, y, t), j, float(t)))
    if not splits:
        return float(np.mean(y))
    _, j, t = max(splits)
    left = X[:, j] <= t
    return {
        "feature": j,
        "threshold": t,
        "left": regression_tree(X[left], y[left], max_depth - 1),
        "right": regression_tree(X[~left], y[~left], max_depth - 1),
    }


# Splits this close count as tied, since rounding may put either first.
NEAR_TIE = 1e-6


def gaps(X: np.ndarray) -> list[tuple[int, float, float]]:
    return [(j, *gap) for j, x in enumerate(X.T) for gap in pairwise(np.unique(x).tolist())]


@regression_tree.accept
def any_greedy_tree(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    splits = gaps(X) if max_depth and np.ptp(y) else []
    scores = [from_the_two_means(X[:, j], y, low) for j, low, _ in splits]
    options = []
    for (j, low, high), score in zip(splits, scores, strict=True):
        if score > max(scores) - NEAR_TIE:
            masks = {"left": X[:, j] <= low, "right": X[:, j] > low}
            below = {name: any_greedy_tree(X[m], y[m], max_depth - 1) for name, m in masks.items()}
            options.append({"feature": j, "threshold": Between(low, high), **below})
    if not options:
        return float(y.mean())
    return OneOf(options) if len(options) > 1 else options[0]


@regression_tree.cases("the depth limit is 0 or 1")
def shallow(rng: Generator) -> Cases:
    yield np.array([[1.0], [2], [3]]), np.array([1, 2, 8]), 0
    yield np.array([[1.0], [2], [4]]), np.array([1.0, 2, 9]), 1
    yield DEGREES[:, None], SOLD, 1
    for n, d in ((5, 2), (7, 3), (9, 2)):
        yield *sales(rng, n, d), 1


@regression_tree.cases("the tree is cut off after several questions")
def cut_off(rng: Generator) -> Cases:
    for n, d, depth in ((8, 1, 2), (10, 2, 2), (12, 3, 2), (14, 2, 3)):
        X, y = sales(rng, n, d)
        yield X / 4, y, depth


@regression_tree.cases("the labels agree before the depth limit")
def pure_early(rng: Generator) -> Cases:
    yield np.array([[1.0], [2]]), np.array([5.0, 5]), 2
    yield np.array([[1.0], [2], [3]]), np.array([0.0, 4, 1]), 3
    for n, d in ((6, 1), (8, 2)):
        X, y = sales(rng, n, d)
        yield X, np.maximum(y, np.median(y)), 9


@regression_tree.cases("values repeat, or no split reduces the variance")
def awkward(rng: Generator) -> Cases:
    yield np.array([[4.0], [4], [4]]), np.array([0.0, 1, 5]), 2
    yield np.array([[7.0, -1], [7, 1]]), np.array([3.0, 0]), 1
    yield np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0.0, 6, 6, 0]), 2
    for n, levels in ((8, 2), (12, 3)):
        yield *sales(rng, n, 2, levels), 3


def grow(X: np.ndarray, y: np.ndarray, depth: int, slip: str = "", used: tuple = ()) -> Any:
    """A tree that is right unless `slip` names a mistake."""
    values, counts = np.unique(y, return_counts=True)
    leaves = {"median": np.median(y), "vote": values[counts.argmax()], "whole": int(y.mean())}
    leaf = float(leaves.get(slip, y.mean()))
    splits = [(j, (low + high) / 2) for j, low, high in gaps(X) if j not in used]
    if depth == 0 or not splits or (len(values) == 1 and slip != "splits pure nodes"):
        return leaf
    scores = np.round([from_the_two_means(X[:, j], y, t) for j, t in splits], 9)
    if slip == "needs a gain" and not scores.any():
        return leaf
    j, t = splits[scores.argmin() if slip == "lowest" else scores.argmax()]
    used = (*used, j) if slip == "uses features up" else ()
    below = [grow(X[m], y[m], depth - 1, slip, used) for m in (X[:, j] <= t, X[:, j] > t)]
    return cut(j, t, *(below[::-1] if slip == "swaps sides" else below))


@regression_tree.mistake("""Your trees take the split with the lowest score. CART's score was the
    impurity that stays. This one is the variance that goes, so the highest wins.""")
def lowest_reduction(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "lowest")


@regression_tree.mistake("Your leaves hold the commonest label. A regression leaf holds the mean.")
def votes(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "vote")


@regression_tree.mistake("Your leaves hold the median. The mean has the lowest squared error.")
def medians(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "median")


@regression_tree.mistake("Your leaves are cut to whole numbers. Keep the mean as it is.")
def whole_leaves(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "whole")


@regression_tree.mistake("Your trees are one question too deep. With `max_depth` 0, make a leaf.")
def too_deep(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth + 1)


@regression_tree.mistake("Your trees grow past the limit. Each subtree has one question less.")
def depth_not_reduced(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth * len(y))


@regression_tree.mistake(
    "Your trees never return to a column. A staircase asks about it many times."
)
def uses_features_up(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "uses features up")


@regression_tree.mistake("""Your trees stop when the best reduction is 0. Split anyway: the next
    question may pay, as in XOR. If you keep a best score so far, start it below 0.""")
def needs_a_gain(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "needs a gain")


@regression_tree.mistake("Your trees go on splitting rows that all have one label. Make a leaf.")
def splits_pure_nodes(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "splits pure nodes")


@regression_tree.mistake("Your subtrees are swapped. Rows at or below the threshold go left.")
def swaps_sides(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "swaps sides")


@regression_tree.right
def first_of_every_tie(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth)


@regression_tree.right
def by_least_squared_error(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    splits = [(j, t) for j in range(X.shape[1]) for t in sorted(set(X[:, j]))[:-1]]
    if max_depth == 0 or np.var(y) == 0 or not splits:
        return sum(y) / len(y)
    j, t = min(splits, key=lambda s: sum(len(p) * p.var() for p in sides(X[:, s[0]], y, s[1])))
    masks = X[:, j] <= t, X[:, j] > t
    return cut(j, t, *(by_least_squared_error(X[m], y[m], max_depth - 1) for m in masks))


# importance_by_impurity

FOUR_DAYS = np.array([[15.0, 0], [15, 1], [25, 0], [25, 1]]), np.array([10.0, 10, 20, 30])
FOUR_DAY_TREE = cut(0, 20.0, 10.0, cut(1, 0.5, 20.0, 30.0))


@chapter.exercise(
    points=3,
    section="Which columns matter?",
    example=(FOUR_DAY_TREE, *FOUR_DAYS),
    hint="""
    Walk down the tree, and take along the rows that reach each node. Keep one running total for
    each column, and divide only once, at the very end.
    """,
    explanation="""
    The list holds the subtrees that are still to visit, each with its own rows. Multiplying by
    their number turns a saving per row into a total, so a question near the root counts for more.
    """,
    equivalent={
        "saved[j] -= len(labels) * variance_reduction(rows[:, j], labels, t)": "The sign cancels."
    },
)
def importance_by_impurity(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return each column's share of the squared error that the tree's questions save.

    A question saves its `variance_reduction` on the rows that reach it, times the number of those
    rows. Add up the savings for each column, and divide by the total for all the columns.

    - `tree` is a number, or `{"feature": j, "threshold": t, "left": ..., "right": ...}`, where
      rows with `X[:, j] <= t` go left. It was grown on the 2-D array `X` and the labels `y`, so
      every node is reached by some row.
    - Return a 1-D array or a list, with one number for each column of `X`. A column that is never
      asked about gets 0. If nothing is saved, as when the tree is one leaf, every column gets 0.
    """
    saved = np.zeros(X.shape[1])
    waiting = [(tree, X, y)]
    while waiting:
        node, rows, labels = waiting.pop()
        if isinstance(node, dict):
            j, t = node["feature"], node["threshold"]
            saved[j] += len(labels) * variance_reduction(rows[:, j], labels, t)
            left = rows[:, j] <= t
            waiting.append((node["left"], rows[left], labels[left]))
            waiting.append((node["right"], rows[~left], labels[~left]))
    return saved / saved.sum() if saved.any() else saved


@importance_by_impurity.cases("the tree asks one question, or none")
def stumps(rng: Generator) -> Cases:
    yield 17.5, *FOUR_DAYS
    for d in (2, 3, 4):
        X, y = sales(rng, 6, d)
        yield grow(X, y, 1), X, y


@importance_by_impurity.cases("no column is asked about twice")
def once_each(rng: Generator) -> Cases:
    yield FOUR_DAY_TREE, *FOUR_DAYS
    yield cut(0, 15.0, 10.0, cut(1, 0.0, 20.0, 30.0)), *FOUR_DAYS
    corners = np.array([[0.0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 0, 1]])
    for _ in range(3):
        X = corners[:, rng.permutation(3)]
        y = np.array([0.0, rng.integers(1, 9), 40, 40 + rng.integers(1, 9)])
        yield grow(X, y, 2), X, y


@importance_by_impurity.cases("a column is asked about several times")
def again_and_again(rng: Generator) -> Cases:
    for n, d, depth in ((8, 2, 3), (10, 2, 3), (12, 3, 3), (16, 3, 4)):
        X, y = sales(rng, n, d)
        yield grow(X, y, depth), X, y


def questions(tree: Any, X: np.ndarray, y: np.ndarray) -> list[tuple[int, float, int, float]]:
    """Each question's column, threshold, number of rows and variance reduction."""
    if not isinstance(tree, dict):
        return []
    j, t = tree["feature"], tree["threshold"]
    left = X[:, j] <= t
    below = questions(tree["left"], X[left], y[left]) + questions(tree["right"], X[~left], y[~left])
    return [(j, t, len(y), from_the_two_means(X[:, j], y, t)), *below]


def totals(X: np.ndarray, credits: list[tuple[int, float]]) -> np.ndarray:
    return np.array([sum(c for j, c in credits if j == k) for k in range(X.shape[1])], float)


def as_shares(X: np.ndarray, credits: list[tuple[int, float]]) -> np.ndarray:
    return totals(X, credits) / (totals(X, credits).sum() or 1)


@importance_by_impurity.mistake("""Your results match variance reductions that are not weighted.
    Multiply each by the number of rows that reach its question.""")
def rows_not_counted(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return as_shares(X, [(j, gain) for j, _, _, gain in questions(tree, X, y)])


@importance_by_impurity.mistake("""Your results match questions that are scored on the whole table.
    Score each on just the rows that reach it.""")
def on_all_rows(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    asked = questions(tree, X, y)
    return as_shares(X, [(j, from_the_two_means(X[:, j], y, t)) for j, t, _, _ in asked])


@importance_by_impurity.mistake(
    "Your results match the savings. Divide by their total, for shares."
)
def not_shares(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return totals(X, [(j, n * gain) for j, _, n, gain in questions(tree, X, y)])


@importance_by_impurity.mistake("""Your results match shares of the labels' whole variance. Divide
    by what the tree saves, so that the shares add up to 1.""")
def of_the_variance(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return not_shares(tree, X, y) / (len(y) * np.var(y))


@importance_by_impurity.mistake("""Your results keep only one question for each column. Add each
    saving to the column's total, instead of overwriting it.""")
def overwritten(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return as_shares(X, list({j: n * gain for j, _, n, gain in questions(tree, X, y)}.items()))


@importance_by_impurity.mistake("You divide 0 by 0 when the tree is one leaf. Return zeros there.")
def nothing_saved(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return not_shares(tree, X, y) / (not_shares(tree, X, y).sum() or np.nan)


@importance_by_impurity.right
def recursively(tree: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return as_shares(X, [(j, n * gain) for j, _, n, gain in questions(tree, X, y)])


@importance_by_impurity.right
def with_shares_of_the_rows(tree: Any, X: np.ndarray, y: np.ndarray) -> list[float]:
    return list(as_shares(X, [(j, n / len(y) * gain) for j, _, n, gain in questions(tree, X, y)]))


# importance_by_shuffling


@chapter.exercise(
    points=3,
    section="Permutation importance",
    example=(
        cut(0, 20.0, 12.0, 32.0),
        np.array([[15.0, 7], [25, 3]]),
        np.array([13.0, 31]),
        np.array([[1, 0]]),
    ),
    forbid=["sklearn.inspection.permutation_importance"],
    hint="""
    Start each shuffle from a fresh `X.copy()`, and replace one column of the copy. The error
    before any shuffle is the same for every column, so work it out once.
    """,
    explanation="""
    The tree and the labels never change, and each copy differs from `X` in one column. So any
    change in the error is that column's doing.
    """,
)
def importance_by_shuffling(
    tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray
) -> np.ndarray:
    """Return the permutation importance of each column: the mean rise in the tree's error.

    The shuffles are given, so that everyone gets the same answer. Each row of `orders` holds the
    row numbers of `X` in some order. To shuffle column `j` by one `order`, replace it with
    `X[order, j]`, and leave the other columns and the labels as they are.

    The rise is the tree's mean squared error after the shuffle, less its mean squared error on `X`
    itself. Average it over all the orders.

    - `tree` is a number, or `{"feature": j, "threshold": t, "left": ..., "right": ...}`, where
      rows with `X[:, j] <= t` go left. The leaves are now floats, so if you use your
      `predict_tree`, see that it takes anything that is not a dictionary for a leaf.
    - `X` is a 2-D array of held-out rows, and `y` holds their labels. There is at least one order.
    - Return a 1-D array or a list, with one number for each column. It may be negative.
    """
    before = np.mean((predict_tree(tree, X) - y) ** 2)
    rises = np.zeros(X.shape[1])
    for j in range(X.shape[1]):
        for order in orders:
            shuffled = X.copy()
            shuffled[:, j] = X[order, j]
            rises[j] += np.mean((predict_tree(tree, shuffled) - y) ** 2) - before
    return rises / len(orders)


def held_out(rng: Generator, n: int, d: int, shuffles: int) -> tuple:
    X, y = sales(rng, 12 + n, d)
    orders = np.array([rng.permutation(n) for _ in range(shuffles)])
    return grow(X[n:], y[n:].round(), 3), X[:n], y[:n], orders


@importance_by_shuffling.cases("there is one shuffle")
def one_shuffle(rng: Generator) -> Cases:
    yield FOUR_DAY_TREE, FOUR_DAYS[0], np.array([11.0, 9, 22, 30]), np.array([[1, 2, 3, 0]])
    for n, d in ((5, 1), (6, 2), (8, 3)):
        yield held_out(rng, n, d, 1)


@importance_by_shuffling.cases("there are several shuffles")
def several_shuffles(rng: Generator) -> Cases:
    for n, d, shuffles in ((5, 1, 2), (6, 2, 3), (8, 3, 2), (10, 2, 4)):
        yield held_out(rng, n, d, shuffles)


@importance_by_shuffling.cases("shuffling changes nothing, or lowers the error")
def no_use(rng: Generator) -> Cases:
    yield 17.5, *FOUR_DAYS, np.array([[3, 2, 1, 0]])
    for low, high in np.sort(rng.choice(20, (3, 2), replace=False)).astype(float):
        X = np.array([[0.0, 5], [1, 6]])
        yield cut(0, 0.5, low, high), X, np.array([high, low + 1]), np.array([[1, 0]])


def squared(misses: np.ndarray) -> float:
    return np.mean(misses**2)


def errors_after(
    tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray, loss: Callable = squared
) -> np.ndarray:
    """The error for each column (down) and each order (across)."""
    masks = np.eye(X.shape[1], dtype=bool)
    return np.array(
        [[loss(predict_tree(tree, np.where(m, X[o], X)) - y) for o in orders] for m in masks]
    )


@importance_by_shuffling.right
def with_masks(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    return errors_after(tree, X, y, orders).mean(axis=1) - squared(predict_tree(tree, X) - y)


@importance_by_shuffling.right
def putting_it_back(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> list[float]:
    rises, before = [], squared(y - predict_tree(tree, X))
    for column in X.T:
        original, errors = column.copy(), []
        for order in orders:
            column[:] = original[order]
            errors.append(squared(y - predict_tree(tree, X)))
        column[:] = original
        rises.append(sum(errors) / len(errors) - before)
    return rises


@importance_by_shuffling.mistake("""Your results match the error after shuffling. Take away the
    error that the tree made before.""")
def no_baseline(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    return errors_after(tree, X, y, orders).mean(axis=1)


@importance_by_shuffling.mistake("Your results match the total over the shuffles. Take the mean.")
def added_up(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    return with_masks(tree, X, y, orders) * len(orders)


@importance_by_shuffling.mistake("Your results use only the first shuffle. Average over them all.")
def first_order(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    return with_masks(tree, X, y, orders[:1])


@importance_by_shuffling.mistake("""Your results are never negative. A shuffle can lower the error
    by luck, and that should show.""")
def never_negative(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    return np.abs(with_masks(tree, X, y, orders))


@importance_by_shuffling.mistake("Your results match the rise in RMSE. Leave out the square root.")
def with_roots(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    before = squared(predict_tree(tree, X) - y)
    return np.sqrt(errors_after(tree, X, y, orders)).mean(axis=1) - np.sqrt(before)


@importance_by_shuffling.mistake("""Your shuffles pile up, so earlier columns are still shuffled
    when you measure later ones. `shuffled = X` makes no copy. Start each from a fresh copy.""")
def piled_up(tree: Any, X: np.ndarray, y: np.ndarray, orders: np.ndarray) -> np.ndarray:
    before, shuffled = squared(predict_tree(tree, X) - y), X.copy()
    errors = np.zeros((X.shape[1], len(orders)))
    for j, k in np.ndindex(errors.shape):
        shuffled[:, j] = shuffled[orders[k], j]
        errors[j, k] = squared(predict_tree(tree, shuffled) - y)
    return errors.mean(axis=1) - before


# fill_gaps


def frame(**columns: Any) -> Any:
    import pandas as pd

    return pd.DataFrame(columns)


@chapter.exercise(
    points=3,
    section="Missing values",
    example=lambda: (
        frame(flipper=[180.0, 190, 230, np.nan], island=["Dream", "Dream", "Biscoe", "Dream"]),
        frame(flipper=[np.nan, 210.0], island=["Biscoe", None]),
    ),
    row_order="same",
    hint="""
    Loop over the names of the columns. `pd.api.types.is_numeric_dtype` tells numbers from text, and
    a column has the methods `median`, `mode`, `isna` and `fillna`. `mode` returns a Series, so
    take its first entry.
    """,
    explanation="""
    Every decision is read from `train`, and `new` only receives it. So a row is treated the same
    whatever rows come with it, and every table ends up with the same columns.
    """,
)
def fill_gaps(train: Any, new: Any) -> Any:
    """Return a copy of `new` with its gaps filled and flagged, using only what `train` shows.

    - Fill a column of numbers with the median of that column in `train`, and a column of text with
      its commonest value in `train`. Gaps count towards neither.
    - For each column that has a gap **in `train`**, add a flag. The flag for `"mass"` is a column
      called `"mass_missing"`, which is `True` where `new` had a gap and `False` elsewhere.

    `train` and `new` are DataFrames with the same column names, perhaps in another order. Every
    column of `train` has at least one value, and in a column of text one value is commoner than the
    rest. As after `train_test_split`, the row labels may be any numbers. Return a DataFrame with
    all the rows of `new`.
    """
    import pandas as pd

    filled = new.copy()
    for name, column in train.items():
        is_numeric = pd.api.types.is_numeric_dtype(column)
        filled[name] = new[name].fillna(column.median() if is_numeric else column.mode().iloc[0])
        if column.isna().any():
            filled[f"{name}_missing"] = new[name].isna()
    return filled


def birds(rng: Generator, in_train: list[str], in_new: list[str], names: list[str]) -> tuple:
    """Two tables with gaps in the named columns. No filler from `new` would suit `train`."""
    common, rare = rng.permutation(["Biscoe", "Dream", "Torgersen"])[:2].tolist()
    masses = 3000.0 + 50 * np.sort(rng.choice(20, 4, replace=False))
    flippers = 170.0 + np.sort(rng.choice(20, 4, replace=False))
    table = frame(
        mass=[*masses, 6500, 6000, 5900, 6100, 6200],
        flipper=[*flippers, 235, 220, 225, 230, 228],
        island=[rare, common, common, common, common, rare, rare, rare, rare],
    )[names]
    for name in in_train:
        table.loc[rng.integers(1, 4), name] = None
    for name in in_new:
        table.loc[rng.integers(5, 9), name] = None
    return table[:5].copy(), table[5:][names[::-1]].reset_index(drop=True)


@fill_gaps.cases("the columns hold numbers, with gaps in both tables")
def numbers_only(rng: Generator) -> Cases:
    yield frame(mass=[1.0, 2, 9, np.nan]), frame(mass=[np.nan, 7.0])
    for names in (["mass"], ["flipper"], ["mass", "flipper"]):
        yield birds(rng, names, names, names)
    # The row labels that a random split leaves behind.
    train, new = birds(rng, ["mass"], ["mass"], ["mass"])
    yield train.set_axis([3, 0, 8, 5, 1]), new.set_axis([7, 2, 6, 4])


@fill_gaps.cases("a column holds text")
def with_text(rng: Generator) -> Cases:
    yield frame(sex=["male", "female", "female", None]), frame(sex=["male", None])
    for names in (["island"], ["island", "mass"], ["flipper", "island", "mass"]):
        yield birds(rng, names, names, names)


@fill_gaps.cases("a column has gaps in only one of the tables, or in neither")
def uneven_gaps(rng: Generator) -> Cases:
    yield frame(mass=[1.0, 2, 9]), frame(mass=[np.nan, 7.0])
    yield birds(rng, ["mass"], [], ["mass", "flipper"])
    yield birds(rng, ["flipper"], ["mass", "island"], ["mass", "flipper", "island"])
    yield birds(rng, ["island"], ["flipper"], ["mass", "flipper", "island"])


def fillers(table: Any, average: str = "median") -> dict[str, Any]:
    commonest = {name: column.value_counts().idxmax() for name, column in table.items()}
    return commonest | table.select_dtypes("number").agg(lambda c: c.agg(average)).to_dict()


def flagged(new: Any, values: dict[str, Any], has_gaps: Any) -> Any:
    return new.fillna(values).join(new.isna().loc[:, has_gaps].add_suffix("_missing"))


@fill_gaps.mistake("""Your fillers come from `new`. They are part of the model, so they must come
    from `train`.""")
def from_new_rows(train: Any, new: Any) -> Any:
    return flagged(new, fillers(new), train.isna().any())


@fill_gaps.mistake("""Your fillers come from both tables together. That lets the new rows shape the
    model. Use `train` alone.""")
def from_all_rows(train: Any, new: Any) -> Any:
    import pandas as pd

    return flagged(new, fillers(pd.concat([train, new])), train.isna().any())


@fill_gaps.mistake(
    "You fill numbers with the mean. Use the median, which one wild value cannot drag."
)
def with_the_mean(train: Any, new: Any) -> Any:
    return flagged(new, fillers(train, "mean"), train.isna().any())


@fill_gaps.mistake("""You flag the columns that have gaps in `new`. A tree needs the columns that it
    was trained with, so let the gaps in `train` decide.""")
def flags_by_new_rows(train: Any, new: Any) -> Any:
    return flagged(new, fillers(train), new.isna().any())


@fill_gaps.mistake("You flag every column. Flag only those that have a gap in `train`.")
def flags_everything(train: Any, new: Any) -> Any:
    return flagged(new, fillers(train), new.columns)


@fill_gaps.mistake("Your flags are all False. Note where the gaps are before you fill them.")
def flags_too_late(train: Any, new: Any) -> Any:
    return flagged(new.fillna(fillers(train)), {}, train.isna().any())


@fill_gaps.mistake("""Your gaps in text are still there. Fill them with one value, the commonest.
    `mode()` returns a Series, which `fillna` matches row by row, so take its first entry.""")
def with_the_whole_mode(train: Any, new: Any) -> Any:
    modes = {name: column.mode() for name, column in train.select_dtypes(exclude="number").items()}
    return flagged(new, fillers(train) | modes, train.isna().any())


@fill_gaps.mistake("""Your flags are labelled 0, 1, 2 and so on, but the rows of `new` have other
    labels, and pandas matches rows by label. `new[name].isna()` keeps the right ones.""")
def flags_lose_their_rows(train: Any, new: Any) -> Any:
    import pandas as pd

    flags = new.isna().loc[:, train.isna().any()].add_suffix("_missing").reset_index(drop=True)
    return pd.concat([new.fillna(fillers(train)), flags], axis=1)


@fill_gaps.right
def all_at_once(train: Any, new: Any) -> Any:
    return flagged(new, fillers(train), train.isna().any())


@fill_gaps.right
def from_lists(train: Any, new: Any) -> Any:
    columns = {}
    for name in train:
        known, holes = train[name].dropna().tolist(), new[name].isna()
        filler = max(known, key=known.count) if isinstance(known[0], str) else np.median(known)
        columns[name] = [filler if h else value for value, h in zip(new[name], holes, strict=True)]
        if len(known) < len(train):
            columns[name + "_missing"] = holes.astype(int)
    return frame(**columns)


@chapter.finale
def catch_the_raffle_ticket() -> None:
    """Catch a useless column with your own code.

    We give each diabetes patient a raffle ticket, and grow a deep tree on three real measurements
    and the ticket. Which of your two measures sees through it? Try a depth of 2 as well.
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes

    rng = np.random.default_rng(0)
    X, y = load_diabetes(return_X_y=True)
    X = np.column_stack([X[:, [2, 8, 3]], rng.permutation(len(y))])
    names = ["Body mass index", "Serum s5", "Blood pressure", "Raffle ticket"]

    tree = regression_tree(X[:250], y[:250], 8)
    orders = np.array([rng.permutation(len(y) - 250) for _ in range(10)])
    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3), sharey=True, layout="constrained")
    left.barh(names, importance_by_impurity(tree, X[:250], y[:250]))
    left.set(xlabel="Share of the training error saved")
    right.barh(names, importance_by_shuffling(tree, X[250:], y[250:], orders))
    right.set(xlabel="Rise in held-out error when shuffled")
    plt.show()
