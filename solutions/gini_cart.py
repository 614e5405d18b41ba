"""Gini impurity, the search for a threshold, and CART."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.author import Between, Cases, Chapter, OneOf

from ._labels import commonest, shares, unequal_counts, with_counts, words
from ._shared_mistakes import of_searching, of_shares, of_weighting
from .decision_trees import majority_label, predict_tree

chapter = Chapter(
    "gini_cart",
    number=10,
    title="Gini impurity and CART",
    lesson="chapters/gini_cart.html",
    intro="""
    You will score a node, then a split, then find the best split, and finally grow a whole tree.
    Each function is a few lines on top of the one before.
    """,
)

SKLEARN = ["sklearn.tree.DecisionTreeClassifier"]


# gini


@chapter.exercise(
    points=2,
    section="Gini impurity",
    example=(np.array(["yes", "yes", "yes", "no"]),),
    hint="`np.unique(labels, return_counts=True)` counts the classes. Turn the counts into shares.",
    explanation="""
    Two draws are both of class $k$ with probability $p_k^2$. The sum of the squares is the chance
    that they agree, and the impurity is what is left.
    """,
)
def gini(labels: np.ndarray) -> float:
    r"""Return the Gini impurity of a column of labels.

    $$G = 1 - \sum_k p_k^2$$

    Here $p_k$ is the share of the labels that are in class $k$.

    - `labels` is a 1-D array of integers or strings, with at least one item. There may be any
      number of classes, and integer classes need not be consecutive.
    - Return one number, unrounded. If all the labels are the same, it is 0.
    """
    _, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


@gini.cases("there are one or two classes")
def two_classes(rng: Generator) -> Cases:
    yield from (np.array([0, 1]), np.array([1]), np.full(rng.integers(2, 9), 0))
    for most in (3, 5, 9, 20):
        yield with_counts(rng, unequal_counts(rng, 2, most))


@gini.cases("there are more than two classes")
def many_classes(rng: Generator) -> Cases:
    yield np.array([0, 1, 2])
    for classes in (3, 3, 4, 5):
        yield with_counts(rng, unequal_counts(rng, classes))


@gini.cases("the labels are strings, or integers with gaps")
def other_labels(rng: Generator) -> Cases:
    for classes in (2, 3, 4):
        counts = unequal_counts(rng, classes, classes + 2)
        yield with_counts(rng, counts, words(rng, classes))
        yield with_counts(rng, counts, rng.choice(np.arange(2, 20), classes, replace=False))


@gini.mistake("Your results match the chance that two draws agree. We want them to disagree.")
def purity(labels: np.ndarray) -> float:
    return 1 - gini(labels)


@gini.inherits(of_shares)
def from_wrong_shares(wrong: Callable, labels: np.ndarray) -> float:
    return wrong(lambda p: 1 - np.sum(p**2), labels)


@gini.mistake("Your results match squaring the sum, which is always 1. Square each share first.")
def square_of_sum(labels: np.ndarray) -> float:
    return 1 - shares(labels).sum() ** 2


@gini.mistake("""Your results match a sum of 1 - p² over the classes. Add up the squares first, and
    take their total from 1 just once.""")
def one_for_each_class(labels: np.ndarray) -> float:
    return np.sum(1 - shares(labels) ** 2)


@gini.mistake("Your results match the entropy. Gini impurity has squares, and no logarithm.")
def entropy_instead(labels: np.ndarray) -> float:
    return -np.sum(shares(labels) * np.log2(shares(labels)))


@gini.right
def over_all_pairs(labels: np.ndarray) -> float:
    return np.mean(labels[:, None] != labels)


@gini.right
def as_variances(labels: np.ndarray) -> float:
    return sum(np.var(labels == label) for label in set(labels))


# split_impurity

DAYS = np.array([12.0, 15, 17, 20, 22, 25, 28, 31]), np.array([0, 0, 1, 0, 1, 1, 1, 1])


@chapter.exercise(
    points=2,
    section="The best threshold",
    example=(*DAYS, 16.0),
    forbid=SKLEARN,
    hint="""
    The mask `feature <= threshold` selects the left branch, and `~` turns it into the right one.
    The mean of a mask is its share of the rows.
    """,
    explanation="""
    Each mask both selects a branch and gives its weight. Skipping an empty branch means that
    `gini` is never asked about no labels at all.
    """,
    equivalent={"left = feature > threshold": "It swaps the two terms of a sum."},
)
def split_impurity(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    r"""Return the Gini impurity that is left after splitting at a threshold.

    $$G_\text{split} = \frac{n_L}{n}\, G_L + \frac{n_R}{n}\, G_R$$

    Rows with `feature <= threshold` go left, and the others go right. Call your own `gini` for
    each side.

    - `feature` is a 1-D array of numbers, in any order, and `labels` holds an integer or a string
      for each of them. There is at least one row.
    - Return one number. A side with no rows adds nothing.
    """
    left = feature <= threshold
    return sum(side.mean() * gini(labels[side]) for side in (left, ~left) if side.any())


def noisy_table(
    rng: Generator, n: int, d: int, classes: int = 2, levels: int = 20, named: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Whole-number features, and labels of every class that loosely follow their sum."""
    X = np.column_stack([rng.choice(levels, n, replace=levels < n) for _ in range(d)]) - 3
    ranks = np.argsort(np.argsort(X.sum(axis=1) + rng.normal(0, levels / 3, n)))
    y = ranks * classes // n
    return X.astype(float), words(rng, classes)[y] if named else y


def column(rng: Generator, n: int, **options: Any) -> tuple[np.ndarray, np.ndarray]:
    X, y = noisy_table(rng, n, 1, **options)
    return X[:, 0], y


@split_impurity.cases("the threshold lies between two values")
def between_values(rng: Generator) -> Cases:
    yield np.array([1.0, 2, 3, 4]), np.array([0, 1, 0, 1]), 1.5
    for n, classes in ((7, 2), (9, 2), (11, 3), (15, 3), (20, 4)):
        feature, labels = column(rng, n, classes=classes, named=classes == 3)
        yield feature, labels, np.sort(feature)[rng.choice([n // 3, 2 * n // 3])] + 0.5


@split_impurity.cases("a value equals the threshold")
def on_a_value(rng: Generator) -> Cases:
    yield np.array([1.0, 2, 3]), np.array([0, 0, 1]), 2.0
    for n in (6, 8, 10, 14):
        feature, labels = column(rng, n, levels=5)
        yield feature, labels, np.sort(feature)[n // 3]


@split_impurity.cases("all the rows go the same way")
def one_sided(rng: Generator) -> Cases:
    for n in (3, 5, 7):
        feature, labels = column(rng, n)
        yield feature, labels, feature.min() - 1
        yield feature, labels, feature.max() + 1


def side_scores(feature: np.ndarray, labels: np.ndarray, threshold: float) -> list[float]:
    sides = labels[feature <= threshold], labels[feature > threshold]
    return [gini(side) if len(side) else 0 for side in sides]


@split_impurity.inherits(
    of_weighting,
    *("unweighted", "summed", "weighted_twice", "weighted_then_averaged", "weighted_by_counts"),
    *("first_branch_only", "last_branch_only"),
)
def weighted_wrongly(wrong: Callable, feature: np.ndarray, labels: np.ndarray, t: float) -> float:
    sizes = np.array([np.sum(feature <= t), np.sum(feature > t)])
    return wrong(sizes, np.array(side_scores(feature, labels, t)))


@split_impurity.mistake("""Your results match each side weighted by the other side's share of the
    rows. The larger side should count for more.""")
def weights_swapped(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    left, right = side_scores(feature, labels, threshold)
    return np.mean(feature > threshold) * left + np.mean(feature <= threshold) * right


@split_impurity.mistake("""Your results match a sum of squared shares that is not reset between the
    two sides. Each side's impurity should start again from zero.""")
def squares_not_reset(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    left = feature <= threshold
    carried = np.mean(~left) * (1 - gini(labels[left])) if left.any() else 0
    return split_impurity(feature, labels, threshold) - carried


@split_impurity.mistake("Your function sends a value that equals the threshold right, not left.")
def strictly_below(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    return split_impurity(feature, labels, threshold - 1e-9)


@split_impurity.mistake("Your results match the drop in impurity. We want the impurity that stays.")
def drop_instead(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    return gini(labels) - split_impurity(feature, labels, threshold)


@split_impurity.mistake("""Your results match the impurity of the feature's values. The feature only
    decides which side a row goes to. Measure the impurity of each side's labels.""")
def of_the_feature(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    return split_impurity(feature, feature, threshold)


@split_impurity.mistake("""Your function returns 0 when a side is empty. The empty side adds
    nothing, but the other still holds all the rows, and its impurity counts in full.""")
def zero_for_one_side(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    is_split = feature.min() <= threshold < feature.max()
    return split_impurity(feature, labels, threshold) if is_split else 0


@split_impurity.right
def row_by_row(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    left, right = side_scores(feature, labels, threshold)
    return sum(left if value <= threshold else right for value in feature) / len(feature)


@split_impurity.right
def from_counts(feature: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    left = feature <= threshold
    sizes, cells = Counter(left), Counter(zip(left, labels, strict=True))
    return 1 - sum(count**2 / sizes[side] for (side, _), count in cells.items()) / len(labels)


# best_threshold


@chapter.exercise(
    points=3,
    section="The best threshold",
    example=DAYS,
    forbid=SKLEARN,
    hint="""
    `np.unique` sorts the values and drops repeats. Score each midpoint with `split_impurity`, and
    keep the *threshold* that has the lowest score, even if it is no lower than the parent's.
    """,
    explanation="""
    Midpoints of *distinct* values always leave a row on each side, which is what will make CART
    stop. `min` with a `key` returns the candidate and not its score, and `default` covers the case
    with no candidates.
    """,
)
def best_threshold(feature: np.ndarray, labels: np.ndarray) -> float | None:
    """Return the threshold that leaves the lowest split impurity.

    Try the midpoint of each gap between neighbouring distinct values of the feature.

    - `feature` is a 1-D array of numbers, in any order and perhaps with repeats. `labels` holds an
      integer or a string for each of them. There is at least one row.
    - Return one number, even if no split lowers the impurity. If several tie, return any of them.
      Any other number that splits the rows in the same way under `<=` is also right.
    - If the feature has only one value, nothing can be split: return `None`.
    """
    values = np.unique(feature)
    candidates = (values[:-1] + values[1:]) / 2
    return min(candidates, key=lambda t: split_impurity(feature, labels, t), default=None)


@best_threshold.cases("the values are sorted and distinct")
def in_order(rng: Generator) -> Cases:
    yield np.array([1.0, 2, 4]), np.array([0, 0, 1])
    yield np.array([1.0, 2, 4]), np.array([0, 1, 1])
    yield DAYS
    for n in (5, 8, 12, 16):
        feature, labels = column(rng, n)
        yield np.sort(feature), labels[np.argsort(feature)]


@best_threshold.cases("the values are in no order")
def shuffled(rng: Generator) -> Cases:
    yield np.array([2.0, 9, 1]), np.array([1, 1, 0])
    for n, classes in ((6, 2), (9, 3), (12, 2), (15, 3), (20, 4)):
        feature, labels = column(rng, n, classes=classes, named=classes == 3)
        yield feature / 4, labels
    # The two values beside the best gap are apart in the rows, and in the order of a set.
    yield np.array([10.0, 1, 20, 3]), np.array([1, 0, 1, 1])
    for low in rng.integers(0, 30, 2):
        far, farther = 8 * rng.integers(1, 4) + 1, 8 * rng.integers(4, 7) + 3
        yield low + np.array([0.0, farther, 2, far]), np.array([1, 0, 0, 0])


@best_threshold.cases("values repeat, or no split helps")
def repeated(rng: Generator) -> Cases:
    yield np.array([3.0, 3]), np.array([0, 1])
    yield np.array([1.0, 1, 2, 2]), np.array([0, 1, 0, 1])
    yield np.array([1.0, 3]) + rng.integers(9), np.array([1, 1])
    for n in (7, 10, 14, 20):
        yield column(rng, n, levels=6)


# Splits this close count as tied, since rounding may put either first.
NEAR_TIE = 1e-6


def gaps(feature: np.ndarray, labels: np.ndarray) -> Iterator[tuple[float, Between]]:
    """Each gap between values with its split impurity, as the chance that two labels differ."""
    differ = labels[:, None] != labels
    for low, high in pairwise(np.unique(feature).tolist()):
        sides = (feature <= low, feature > low)
        yield sum(side.mean() * differ[side][:, side].mean() for side in sides), Between(low, high)


def best_splits(X: np.ndarray, y: np.ndarray) -> list[tuple[int, Between]]:
    scored = [(score, j, gap) for j, column in enumerate(X.T) for score, gap in gaps(column, y)]
    lowest = min((score for score, _, _ in scored), default=0)
    return [(j, gap) for score, j, gap in scored if score < lowest + NEAR_TIE]


@best_threshold.accept
def any_best_gap(feature: np.ndarray, labels: np.ndarray) -> OneOf:
    return OneOf([gap for _, gap in best_splits(feature[:, None], labels)] or [None])


def midpoints(feature: np.ndarray) -> np.ndarray:
    values = np.unique(feature)
    return (values[:-1] + values[1:]) / 2


@best_threshold.mistake(
    "Your results match the highest split impurity. The best split leaves least."
)
def highest(feature: np.ndarray, labels: np.ndarray) -> float | None:
    return max(midpoints(feature), key=lambda t: split_impurity(feature, labels, t), default=None)


@best_threshold.mistake(
    "Your results match the lowest impurity. Return the threshold that gave it."
)
def score_instead(feature: np.ndarray, labels: np.ndarray) -> float | None:
    return min((split_impurity(feature, labels, t) for t in midpoints(feature)), default=None)


UNSORTED = """Your results match midpoints of neighbouring rows. Sort the values and drop the
    repeats first, or some gaps are never tried."""


def best_of(candidates: Iterable[float], feature: np.ndarray, labels: np.ndarray) -> float | None:
    return min(candidates, key=lambda t: split_impurity(feature, labels, t), default=None)


@best_threshold.mistake(UNSORTED)
def unsorted(feature: np.ndarray, labels: np.ndarray) -> float | None:
    return unsorted_and_unchecked(feature, labels) if np.ptp(feature) else None


@best_threshold.mistake(UNSORTED)
def unsorted_and_unchecked(feature: np.ndarray, labels: np.ndarray) -> float | None:
    return best_of((feature[:-1] + feature[1:]) / 2, feature, labels)


@best_threshold.mistake("""Your function can return a threshold that sends every row left. Take
    midpoints of distinct values only, and return `None` if there are none.""")
def repeats_kept(feature: np.ndarray, labels: np.ndarray) -> float | None:
    values = np.sort(feature)
    return best_of((values[:-1] + values[1:]) / 2, feature, labels)


@best_threshold.mistake("""Your results match an unweighted average of the two sides. Each side
    should count in proportion to its rows.""")
def by_plain_average(feature: np.ndarray, labels: np.ndarray) -> float | None:
    def score(t: float) -> float:
        return gini(labels[feature <= t]) + gini(labels[feature > t])

    return min(midpoints(feature), key=score, default=None)


@best_threshold.mistake("""Your function gives up when no split helps. Return the best threshold
    even if it leaves the impurity as it was. `None` is only for a feature with a single value.""")
def gives_up(feature: np.ndarray, labels: np.ndarray) -> float | None:
    parent = gini(labels) - 1e-9
    helpful = [t for t in midpoints(feature) if split_impurity(feature, labels, t) < parent]
    return best_of(helpful, feature, labels)


@best_threshold.mistake("""Your results match sorting the feature without its labels, so that rows
    get the labels of other rows. Sort only to find the midpoints, and score them on the columns as
    they were given.""")
def labels_left_behind(feature: np.ndarray, labels: np.ndarray) -> float | None:
    return best_threshold(np.sort(feature), labels)


@best_threshold.inherits(of_searching)
def searched_wrongly(wrong: Callable, feature: np.ndarray, labels: np.ndarray) -> float | None:
    cuts = [(low + high) / 2 for low, high in pairwise(np.unique(feature))]
    return cuts[wrong([split_impurity(feature, labels, t) for t in cuts])] if cuts else None


@best_threshold.right
def at_the_values(feature: np.ndarray, labels: np.ndarray) -> float | None:
    values = sorted(set(feature), reverse=True)[1:]
    return min(values, key=lambda t: from_counts(feature, labels, t), default=None)


@best_threshold.right
def by_largest_drop(feature: np.ndarray, labels: np.ndarray) -> float | None:
    drops = [drop_instead(feature, labels, t) for t in midpoints(feature)]
    return midpoints(feature)[np.argmax(drops)] if drops else None


# cart


@chapter.exercise(
    points=4,
    section="CART",
    example=(
        np.array([[1.0, 1], [1, 3], [2, 2], [5, 1], [6, 3], [7, 2]]),
        np.array(list("aaabcb")),
        2,
    ),
    forbid=SKLEARN,
    hint="""
    Deal with the leaves first. Then ask `best_threshold` about each column, skip those that give
    `None`, and compare the rest with `split_impurity`. Call `cart` on each side with one less
    depth. Take care: a threshold of 0 is not `None`, but `if threshold:` treats them alike.
    """,
    explanation="""
    Each column puts forward its best threshold, and the lowest impurity wins. Tuples compare by
    their first item, so `min` does this. Both sides of a split have fewer rows than their parent,
    so the recursion ends even when the depth limit is generous.
    """,
    equivalent={"left = X[:, j] < t": "No value equals the midpoint of a gap."},
)
def cart(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    """Grow a classification tree that asks at most `max_depth` questions on any path.

    Return a **leaf**, which is just the commonest label, if `max_depth` is 0, if all the labels
    are the same, or if no column has two distinct values.

    Otherwise take the column `j` and threshold `t` with the lowest split impurity, and return
    `{"feature": j, "threshold": t, "left": ..., "right": ...}`. The left subtree is grown from the
    rows with `X[:, j] <= t`, and the right one from the others.

    - `X` is a 2-D array of numbers with one row per example, and at least one row. `y` holds an
      integer or a string for each row. `max_depth` is an integer, 0 or more.
    - Split even if the impurity does not drop, or both sides end in the same label. A column may
      be asked about again further down.
    - Where labels, columns or thresholds tie, any of them is right.
    """
    splits = []
    if max_depth > 0 and len(np.unique(y)) > 1:
        for j, feature in enumerate(X.T):
            t = best_threshold(feature, y)
            if t is not None:
                splits.append((split_impurity(feature, y, t), j, float(t)))
    if not splits:
        return majority_label(y)
    _, j, t = min(splits)
    left = X[:, j] <= t
    return {
        "feature": j,
        "threshold": t,
        "left": cart(X[left], y[left], max_depth - 1),
        "right": cart(X[~left], y[~left], max_depth - 1),
    }


@cart.accept
def any_cart_tree(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    splits = best_splits(X, y) if max_depth and len(set(y)) > 1 else []
    options = []
    for j, gap in splits:
        sides = {"left": X[:, j] <= gap.low, "right": X[:, j] > gap.low}
        below = {name: any_cart_tree(X[s], y[s], max_depth - 1) for name, s in sides.items()}
        options.append({"feature": j, "threshold": gap, **below})
    options = options or commonest(y)
    return OneOf(options) if len(options) > 1 else options[0]


@cart.cases("the depth limit is 0 or 1")
def shallow(rng: Generator) -> Cases:
    yield np.array([[1.0], [2], [3]]), np.array([0, 1, 1]), 0
    yield np.array([[-1.0], [1]]), np.array([0, 1]), 1
    for n, d in ((5, 2), (7, 3), (9, 2)):
        yield *noisy_table(rng, n, d), 1


@cart.cases("the tree is cut off after several questions")
def cut_off(rng: Generator) -> Cases:
    for n, d, classes, depth in ((10, 1, 3, 2), (12, 2, 3, 2), (16, 3, 4, 2), (18, 2, 4, 3)):
        yield *noisy_table(rng, n, d, classes, named=d == 2), depth


@cart.cases("the labels become pure before the depth limit")
def pure_early(rng: Generator) -> Cases:
    yield np.array([[1.0], [2]]), np.array([1, 1]), 2
    yield np.array([[1.0], [2], [3]]), np.array([0, 1, 0]), 3
    for n, d in ((6, 1), (8, 2), (10, 2)):
        yield *noisy_table(rng, n, d), 9


@cart.cases("values repeat, or no split lowers the impurity")
def awkward(rng: Generator) -> Cases:
    yield np.array([[4.0], [4], [4]]), np.array([0, 1, 1]), 2
    yield np.array([[7.0, 1], [7, 2]]), np.array([1, 0]), 1
    yield np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0]), 2
    for n, levels in ((8, 2), (12, 3)):
        yield *noisy_table(rng, n, 2, levels=levels), 3


def grow(X: np.ndarray, y: np.ndarray, depth: int, slip: str = "", used: tuple = ()) -> Any:
    """A tree that is right unless `slip` names a mistake."""
    classes, counts = np.unique(y, return_counts=True)
    leaf = y[0] if slip == "first label" else classes[counts.argmax()]
    if depth == 0 or (len(classes) == 1 and slip != "splits pure nodes"):
        return leaf
    splits = []
    for j in [j for j in range(X.shape[1]) if j not in used]:
        scored = [(round(split_impurity(X[:, j], y, t), 9), j, t) for t in midpoints(X[:, j])]
        if scored and not (slip == "zero as none" and min(scored)[2] == 0):
            splits.append(min(scored))
    if not splits or (slip == "needs a gain" and min(splits)[0] > gini(y) - 1e-6):
        return leaf
    _, j, t = min(splits)
    used = (*used, j) if slip == "uses features up" else ()
    left, right = (
        grow(X[side], y[side], depth - 1, slip, used) for side in (X[:, j] <= t, X[:, j] > t)
    )
    if slip == "swaps sides":
        left, right = right, left
    return {"feature": j, "threshold": t, "left": left, "right": right}


@cart.mistake("Your trees are one question too deep. With `max_depth` 0 the tree is a single leaf.")
def too_deep(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth + 1)


@cart.mistake("Your trees stop one question early. With `max_depth` 1 the root may ask a question.")
def too_shallow(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max(max_depth - 1, 0))


@cart.mistake("Your trees grow past the limit. Each subtree has one question less to spend.")
def depth_not_reduced(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth * len(y))


@cart.mistake("Your trees never return to a column. Unlike in ID3, a feature is not used up.")
def uses_features_up(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "uses features up")


@cart.mistake("Your trees stop when no split lowers the impurity. Split anyway, as XOR requires.")
def needs_a_gain(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "needs a gain")


@cart.mistake("""Your trees skip a column whose best threshold is 0. Python counts 0 as false, so
    test for a missing threshold with `is None`.""")
def zero_as_none(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "zero as none")


@cart.mistake("Your trees go on splitting rows that all have one label. Make a leaf there.")
def splits_pure_nodes(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "splits pure nodes")


@cart.mistake("Your leaves hold the label of their first row. A mixed leaf needs the commonest.")
def first_label(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "first label")


@cart.mistake("Your subtrees are swapped. Rows at or below the threshold go left.")
def swaps_sides(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth, "swaps sides")


@cart.right
def in_one_search(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    return grow(X, y, max_depth)


@cart.right
def last_of_every_tie(X: np.ndarray, y: np.ndarray, max_depth: int) -> Any:
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    if max_depth == 0 or len(set(y)) == 1 or not splits:
        return Counter(y[::-1]).most_common(1)[0][0]
    j, t = min(reversed(splits), key=lambda split: from_counts(X[:, split[0]], y, split[1]))
    left, right = (
        last_of_every_tie(X[s], y[s], max_depth - 1) for s in (X[:, j] <= t, X[:, j] > t)
    )
    return {"right": right, "left": left, "threshold": t, "feature": j}


@chapter.finale
def carve_the_wines() -> None:
    """Watch your tree carve up the plane.

    Here are the wines of the lesson, with your own CART at four depths. The accuracy on these rows
    can only rise. Which of the last boxes would you trust with a new wine?
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_wine

    wine = load_wine()
    X, y = wine.data[:, [9, 6]], wine.target
    across, up = np.meshgrid(np.linspace(1, 13.5, 150), np.linspace(0, 5.4, 100))
    plane = np.column_stack([across.ravel(), up.ravel()])
    colours = ["#E69F00", "#0072B2", "#009E73"]

    _, axes = plt.subplots(2, 2, figsize=(8, 6), sharex=True, sharey=True, layout="constrained")
    for ax, depth in zip(axes.flat, [1, 2, 4, 10], strict=True):
        tree = cart(X, y, depth)
        regions = np.reshape(predict_tree(tree, plane), across.shape)
        ax.contourf(across, up, regions, [-0.5, 0.5, 1.5, 2.5], colors=colours, alpha=0.25)
        for label, marker in enumerate("so^"):
            ax.plot(*X[y == label].T, marker, color=colours[label], markersize=3)
        accuracy = np.mean(predict_tree(tree, X) == y)
        ax.set(title=f"Depth {depth}: training accuracy {accuracy:.2f}")
        ax.set(xlabel="Colour intensity", ylabel="Flavanoids")
        ax.label_outer()
    plt.show()
