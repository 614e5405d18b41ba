"""The generalization gap, reduced-error pruning, and choosing a depth by cross-validation."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from autograder.author import Cases, Chapter, OneOf

from ._labels import commonest, words
from ._random_trees import cut
from .decision_trees import majority_label, predict_tree
from .gini_cart import cart

chapter = Chapter(
    "overfitting",
    number=12,
    title="Overfitting and pruning",
    lesson="chapters/overfitting.html",
    intro="""
    You will measure how much a tree's training error flatters it, and then apply two cures:
    pruning on validation rows, and a depth limit chosen by cross-validation.
    """,
)


# generalization_gap


def rows(values: Sequence[float], labels: Sequence[int]) -> tuple[ndarray, ndarray]:
    """A table with one feature."""
    return np.array(values, dtype=float)[:, None], np.array(labels)


# Its second question is there only to fit the last training row.
OVERGROWN = cut(0, 2.5, 0, cut(0, 6.5, 1, 0))
OVERGROWN_ROWS = rows([1, 2, 3, 4, 5, 6, 7], [0, 0, 1, 1, 1, 1, 0])


@chapter.exercise(
    points=2,
    section="What overfitting means",
    example=(OVERGROWN, *OVERGROWN_ROWS, *rows([1, 4, 6, 8], [0, 1, 1, 1])),
    hint="""
    Compare the predictions with the labels using `!=`. The mean of the result is an error rate.
    You need two of those.
    """,
    explanation="""
    Each error is a share of its own set, so sets of different sizes can be compared. The sign is
    kept: a negative gap says that the test rows happened to be the easier ones.
    """,
)
def generalization_gap(
    tree: Any, X_train: ndarray, y_train: ndarray, X_test: ndarray, y_test: ndarray
) -> float:
    r"""Return a tree's error on the test rows less its error on the training rows.

    $$\text{gap} = E_\text{test} - E_\text{in}$$

    An error is the share of the rows that the tree gets wrong. Call your own `predict_tree`.

    - `tree` is a bare label, or a dict with the keys `"feature"`, `"threshold"`, `"left"` and
      `"right"`, as `cart` returns.
    - Each `X` is a 2-D array of numbers with at least one row, and each `y` holds an integer or a
      string for each row. The two sets may differ in size.
    - Return one number between −1 and 1. It can be negative.
    """
    training_error = np.mean(predict_tree(tree, X_train) != y_train)
    test_error = np.mean(predict_tree(tree, X_test) != y_test)
    return float(test_error - training_error)


STUMP = cut(0, 2.5, 0, 1)


def answers(tree: Any, X: np.ndarray) -> np.ndarray:
    if not isinstance(tree, dict):
        return np.full(len(X), tree)
    left = X[:, tree["feature"]] <= tree["threshold"]
    return np.where(left, answers(tree["left"], X), answers(tree["right"], X))


def random_tree(rng: Generator, X: np.ndarray, y: np.ndarray, depth: int) -> Any:
    """Random questions, asked only where one label leads, so that no tie can decide a pruning."""
    j = int(rng.integers(X.shape[1]))
    values = np.unique(X[:, j])[:-1]
    if depth == 0 or len(set(y)) == 1 or len(commonest(y)) > 1 or len(values) == 0:
        return commonest(y)[0]
    t = float(rng.choice(values))
    sides = (random_tree(rng, X[s], y[s], depth - 1) for s in (X[:, j] <= t, X[:, j] > t))
    return cut(j, t, *sides)


def tree_and_rows(rng: Generator, n: int, m: int, depth: int, named: bool = False) -> tuple:
    """A tree with its n training rows, and m more rows that it mostly gets right."""
    names = words(rng, 3) if named else np.arange(2)
    while True:
        X, y = rng.integers(8, size=(n, 2)).astype(float), rng.choice(names, n)
        if isinstance(tree := random_tree(rng, X, y, depth), dict):
            X_new = rng.integers(8, size=(m, 2)).astype(float)
            y_new = np.where(rng.random(m) < 0.4, answers(tree, X_new), rng.choice(names, m))
            return tree, X, y, X_new, y_new


def with_gap(rng: Generator, sign: int, sizes: Sequence[tuple[int, int]]) -> Cases:
    for n, m in sizes:
        while True:
            tree, X, y, X_new, y_new = case = tree_and_rows(rng, n, m, 2, named=n > 8)
            gap = np.mean(answers(tree, X) == y) - np.mean(answers(tree, X_new) == y_new)
            if sign * gap > 0.01:
                yield case
                break


@generalization_gap.cases("the test rows are harder than the training rows")
def positive_gap(rng: Generator) -> Cases:
    yield STUMP, *rows([1, 4], [0, 1]), *rows([2, 3], [0, 0])
    yield STUMP, *rows([1, 2, 3, 4], [0, 1, 1, 1]), *rows([1, 3], [1, 0])
    yield from with_gap(rng, 1, [(5, 5), (6, 4), (7, 3), (8, 5), (9, 4), (12, 7)])


@generalization_gap.cases("the test rows are no harder than the training rows")
def other_gap(rng: Generator) -> Cases:
    yield STUMP, *rows([1, 4], [0, 1]), *rows([2], [0])
    yield 1, *rows([1, 2, 3, 4], [0, 1, 1, 1]), *rows([5, 6], [1, 1])
    yield from with_gap(rng, -1, [(5, 5), (6, 4), (7, 3), (9, 4), (12, 7)])


@generalization_gap.mistake("""Your results have the wrong sign. The gap is test error less training
    error. In terms of accuracy, the order is the other way round.""")
def from_accuracies(*case: Any) -> float:
    return -generalization_gap(*case)


@generalization_gap.mistake("Your results are never negative. Keep the sign of the difference.")
def absolute(*case: Any) -> float:
    return abs(generalization_gap(*case))


def wrong(tree: Any, X: ndarray, y: ndarray) -> ndarray:
    return answers(tree, X) != y


@generalization_gap.mistake("""Your results match numbers of mistakes. Divide each by the size of
    its own set, so that the two can be compared.""")
def counted(tree: Any, *sets: ndarray) -> float:
    return wrong(tree, *sets[2:]).sum() - wrong(tree, *sets[:2]).sum()


@generalization_gap.mistake("""Your results match the test error alone. The training error is not
    always 0, so subtract it.""")
def test_error_alone(tree: Any, *sets: ndarray) -> float:
    return wrong(tree, *sets[2:]).mean()


@generalization_gap.mistake("""Your function divides both counts by the number of training rows. The
    two sets may differ in size, so each count needs its own divisor.""")
def one_divisor(tree: Any, *sets: ndarray) -> float:
    return counted(tree, *sets) / len(sets[1])


@generalization_gap.right
def by_accuracy(tree: Any, X: ndarray, y: ndarray, X_new: ndarray, y_new: ndarray) -> float:
    return np.mean(answers(tree, X) == y) - np.mean(answers(tree, X_new) == y_new)


@generalization_gap.right
def by_counting(tree: Any, X: ndarray, y: ndarray, X_new: ndarray, y_new: ndarray) -> float:
    return sum(wrong(tree, X_new, y_new)) / len(y_new) - sum(wrong(tree, X, y)) / len(y)


# reduced_error_prune


@chapter.exercise(
    points=5,
    section="Reduced-error pruning",
    example=(OVERGROWN, *OVERGROWN_ROWS, *rows([1, 4, 6, 8], [0, 1, 1, 1])),
    hint="""
    A leaf comes back as it is. At a question, split *both* sets of rows by the threshold, and call
    your function on each child with its own rows. Only then compare the rebuilt node with a leaf.
    Count mistakes instead of averaging them, since there may be no validation rows left.
    """,
    explanation="""
    The recursive calls come before the comparison, so each question is judged with its children
    already at their best. The training rows travel down only to supply the leaf's label. Building a
    new dict leaves the caller's tree as it was.
    """,
)
def reduced_error_prune(
    tree: Any, X_train: ndarray, y_train: ndarray, X_val: ndarray, y_val: ndarray
) -> Any:
    """Return the tree with every question that does not help on the validation rows removed.

    At each question, prune its two children first. Then count mistakes on the validation rows that
    reach it, once for the subtree as it now stands, and once for a leaf with the commonest label
    of the **training** rows that reach it. If the leaf makes no more mistakes, it replaces the
    subtree.

    - `tree` is a bare label, or a dict with the keys `"feature"`, `"threshold"`, `"left"` and
      `"right"`, as `cart` returns. Rows with `x[feature] <= threshold` go left.
    - Each `X` is a 2-D array of numbers, and each `y` holds an integer or a string for each row.
      Every node is reached by some training row. If labels tie for commonest, take any of them.
    - A question that no validation row reaches scores 0 against 0, so it is pruned.
    - Return a tree in the same format, which may be a bare label.
    """
    if not isinstance(tree, dict):
        return tree
    train_left = X_train[:, tree["feature"]] <= tree["threshold"]
    val_left = X_val[:, tree["feature"]] <= tree["threshold"]
    subtree = dict(tree)
    for side, train, val in [("left", train_left, val_left), ("right", ~train_left, ~val_left)]:
        subtree[side] = reduced_error_prune(
            tree[side], X_train[train], y_train[train], X_val[val], y_val[val]
        )
    leaf = majority_label(y_train)
    if len(y_val) == 0 or np.sum(y_val != leaf) <= np.sum(predict_tree(subtree, X_val) != y_val):
        return leaf
    return subtree


@reduced_error_prune.cases("the tree has at most one question")
def one_question(rng: Generator) -> Cases:
    training = rows([1, 3, 4], [0, 1, 1])
    yield 1, *training, *rows([2], [0])
    yield STUMP, *training, *rows([2], [0])
    yield STUMP, *training, *rows([2], [1])
    for n in (5, 7, 9):
        yield tree_and_rows(rng, n, n - 1, 1)


def prune(slip: str, tree: Any, *rows: np.ndarray) -> Any:
    """Reduced-error pruning that is right unless `slip` names a mistake."""
    X, y, X_val, y_val = rows
    if not isinstance(tree, dict) or (slip == "keeps the unreached" and len(y_val) == 0):
        return tree
    j, t = tree["feature"], tree["threshold"]
    left = X[:, j] <= t
    left_val = X_val[:, j] < t if slip == "equal goes right" else X_val[:, j] <= t
    below = []
    for name, side, side_val in (("left", left, left_val), ("right", ~left, ~left_val)):
        train = (X, y) if slip == "all training rows" else (X[side], y[side])
        val = rows[2:] if slip == "all validation rows" else (X_val[side_val], y_val[side_val])
        below.append(prune(slip, tree[name], *train, *val))
    subtree = cut(j, t, *below)
    if slip == "only above leaves" and any(isinstance(child, dict) for child in below):
        return subtree
    leaf = commonest(y_val if slip == "validation label" and len(y_val) else y)[0]
    judged = tree if slip == "parents first" else subtree
    loss = np.sum(y_val != leaf) - np.sum(y_val != answers(judged, X_val))
    return leaf if loss < 0 or (loss == 0 and slip != "keeps ties") else subtree


def exposing(rng: Generator, slips: Sequence[str], named: bool = False) -> Cases:
    """For each slip, the first random case that it gets wrong. Larger cases are tried in turn."""
    for slip in slips:
        for attempt in range(10_000):
            n = min(5 + attempt // 5, 15)
            case = tree_and_rows(rng, n, n, 3, named)
            if prune(slip, *case) != prune("", *case):
                yield case
                break


@reduced_error_prune.cases("there are questions below questions")
def nested(rng: Generator) -> Cases:
    yield OVERGROWN, *OVERGROWN_ROWS, *rows([1, 8, 9], [0, 1, 1])
    yield from exposing(rng, ["parents first", "only above leaves", "all validation rows"])
    yield from exposing(rng, ["all training rows", "validation label", "parents first"], True)


@reduced_error_prune.cases("a leaf ties with its subtree, or a value equals a threshold")
def level(rng: Generator) -> Cases:
    yield STUMP, *rows([1, 3, 4], [0, 1, 1]), *rows([5], [1])
    yield OVERGROWN, *OVERGROWN_ROWS, *rows([1], [0])
    yield from exposing(rng, ["keeps ties", "keeps the unreached", "equal goes right"] * 2)


@reduced_error_prune.mistake(
    "Your function keeps a subtree that only ties with the leaf. The leaf wins ties."
)
def keeps_ties(tree: Any, *sets: ndarray) -> Any:
    return prune("keeps ties", tree, *sets)


@reduced_error_prune.mistake("""Your function keeps questions that no validation row reaches. They
    score 0 against 0, and the leaf wins ties.""")
def keeps_the_unreached(tree: Any, *sets: ndarray) -> Any:
    return prune("keeps the unreached", tree, *sets)


@reduced_error_prune.mistake("""Your results match judging each question before its children are
    pruned. Prune the children first, and count the mistakes of the subtree that results.""")
def parents_first(tree: Any, *sets: ndarray) -> Any:
    return prune("parents first", tree, *sets)


@reduced_error_prune.mistake("""Your function prunes a question only when both its children are
    leaves. Every question must be compared with a leaf, however much is left below it.""")
def only_above_leaves(tree: Any, *sets: ndarray) -> Any:
    return prune("only above leaves", tree, *sets)


@reduced_error_prune.mistake("""Your new leaves take the commonest validation label. The label comes
    from the training rows, and the validation rows only judge it.""")
def validation_label(tree: Any, *sets: ndarray) -> Any:
    return prune("validation label", tree, *sets)


@reduced_error_prune.mistake("""Your new leaves take the commonest label of the whole training set.
    Use only the training rows that reach the node.""")
def all_training_rows(tree: Any, *sets: ndarray) -> Any:
    return prune("all training rows", tree, *sets)


@reduced_error_prune.mistake(
    "Your function judges each subtree on all the validation rows. Use only those that reach it."
)
def all_validation_rows(tree: Any, *sets: ndarray) -> Any:
    return prune("all validation rows", tree, *sets)


@reduced_error_prune.mistake(
    "Your function sends a value that equals the threshold right, not left."
)
def equal_goes_right(tree: Any, *sets: ndarray) -> Any:
    return prune("equal goes right", tree, *sets)


@reduced_error_prune.right
def by_the_difference(tree: Any, *sets: ndarray) -> Any:
    return prune("", tree, *sets)


@reduced_error_prune.right
def in_place_with_counts(tree: Any, X: ndarray, y: ndarray, X_val: ndarray, y_val: ndarray) -> Any:
    def visit(node: Any, train: ndarray, val: ndarray) -> tuple[Any, int]:
        if not isinstance(node, dict):
            return node, np.sum(y_val[val] != node)
        left, left_val = (table[:, node["feature"]] <= node["threshold"] for table in (X, X_val))
        node["left"], first = visit(node["left"], train & left, val & left_val)
        node["right"], second = visit(node["right"], train & ~left, val & ~left_val)
        leaf = visit(commonest(y[train])[-1], train, val)
        return leaf if leaf[1] <= first + second else (node, first + second)

    return visit(tree, np.full(len(y), True), np.full(len(y_val), True))[0]


# choose_depth

Folds = Sequence[tuple[ndarray, ndarray]]


def dealt(n: int, k: int) -> Folds:
    return [(np.flatnonzero(np.arange(n) % k != i), np.arange(i, n, k)) for i in range(k)]


@chapter.exercise(
    points=3,
    section="Choosing without cheating",
    example=(
        *rows([1, 2, 3, 6, 7, 8, 11, 12, 13], [0, 0, 0, 1, 1, 1, 0, 0, 0]),
        [1, 2],
        dealt(9, 3),
    ),
    needs=["scikit-learn"],
    time_factor=3,
    hint="""
    `cross_val_score` and `GridSearchCV` both take a list of (train, validation) pairs as their
    `cv` argument, and both score a classifier by accuracy.
    """,
    explanation="""
    Every depth is judged on the same folds, so the comparison is fair, and always on rows that its
    tree did not see. `np.argmax` gives a position, which we look up in `depths`. The test set is
    not an argument at all, so it cannot leak into the choice.
    """,
    equivalent={
        "tree = DecisionTreeClassifier(max_depth=depth, random_state=1)": (
            "The seed only orders the features, and every case has just one."
        ),
        "scores.append(cross_val_score(tree, X, y, cv=folds).sum())": (
            "Every depth has the same number of folds, so sums rank as means do."
        ),
    },
)
def choose_depth(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    """Return the depth limit with the highest cross-validated accuracy.

    For each depth, fit scikit-learn's `DecisionTreeClassifier(max_depth=depth, random_state=0)` on
    the training rows of each fold, and average its accuracy on the folds' validation rows.

    - `X` is a 2-D array of numbers, and `y` holds an integer label for each row.
    - `depths` is a list of positive integers, in any order.
    - `folds` is a list of (training, validation) pairs of arrays of row numbers, such as
      `kfold_indices` returns. Use these folds, and do not make your own.
    - Return one of the depths. If several tie, the smallest is the sensible choice, but any of
      them is right.
    """
    from sklearn.model_selection import cross_val_score
    from sklearn.tree import DecisionTreeClassifier

    scores = []
    for depth in depths:
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
        scores.append(cross_val_score(tree, X, y, cv=folds).mean())
    return depths[np.argmax(scores)]


Frozen = tuple[tuple, tuple]  # Rows and labels, in a form that can be hashed.


def accuracies(X: ndarray, y: ndarray, depths: Sequence[int], folds: Folds) -> ndarray:
    """A row for each depth, and a column for each fold."""

    def part(chosen: ndarray) -> Frozen:
        return tuple(map(tuple, X[chosen].tolist())), tuple(y[chosen].tolist())

    parts = [(part(train), part(held_out)) for train, held_out in folds]
    return np.array([[accuracy(depth, *fold) for fold in parts] for depth in depths])


@lru_cache(maxsize=4096)
def accuracy(depth: int, train: Frozen, held_out: Frozen) -> float:
    """Cached, because the cases, the rule and most of the mistakes all fit the same trees."""
    from sklearn.tree import DecisionTreeClassifier

    # scikit-learn takes longer to check these small tables than to fit them.
    X, X_held_out = (np.array(part[0], np.float32) for part in (train, held_out))
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
    tree.fit(X, np.array(train[1]), check_input=False)
    return np.mean(tree.predict(X_held_out, check_input=False) == held_out[1])


def stripes(rng: Generator, bands: int, flips: int, depths: list[int], winner: int) -> tuple:
    """Bands of alternating labels with stray flips, on which one depth wins by two rows or more.

    There is one feature, so the tree's seed, which only orders the features, cannot matter.
    """
    n = 12 * bands
    while True:
        x = rng.permutation(n)
        flipped = 12 * rng.choice(bands, flips, replace=False) + rng.integers(4, 8, flips)
        y = (x // 12 + np.isin(x, flipped)) % 2
        # Neighbours fall in different folds, so a memorized flip always misleads one of them.
        folds = [(np.flatnonzero(x % 3 != i), np.flatnonzero(x % 3 == i)) for i in range(3)]
        case = x[:, None].astype(float), y, depths, folds
        right = accuracies(*case).mean(axis=1) * n
        if right[depths.index(winner)] > np.sort(right)[-2] + 1.5:
            return case


@choose_depth.cases("the deepest tree is best")
def clean(rng: Generator) -> Cases:
    yield stripes(rng, 3, 0, [1, 2], 2)
    yield stripes(rng, 4, 0, [5, 1], 5)
    yield stripes(rng, 5, 0, [2, 7, 1], 7)


@choose_depth.cases("the deepest tree overfits")
def noisy(rng: Generator) -> Cases:
    yield stripes(rng, 2, 2, [6, 1], 1)
    yield stripes(rng, 3, 2, [1, 2, 9], 2)
    yield stripes(rng, 3, 3, [2, 8, 1], 2)
    yield stripes(rng, 4, 3, [12, 1, 3], 3)


@choose_depth.cases("the folds disagree about the best depth")
def disputed(rng: Generator) -> Cases:
    """The winner loses on the first fold of one table, and on the last fold of the other."""
    first, second, third = dealt(12, 3)
    for labels in ([0, 0, 0, 1, 1, 0, 1, 1, 1, 0, 0, 0], [1, 0, 1, 1, 1, 0, 1, 1, 0, 0, 0, 0]):
        X, y = rows(range(12), labels)
        yield X + rng.integers(20), y, [1, int(rng.integers(4, 9))], [first, third, second]


@choose_depth.cases("other folds than the given ones would favour another depth")
def twins(rng: Generator) -> Cases:
    """Every row occurs twice. Folds that part the twins reward a tree for memorizing them."""
    for bands, depths in ((2, [9, 1]), (3, [2, 12])):
        X, y, _, folds = stripes(rng, bands, 2, depths, bands - 1)
        together = [tuple(np.r_[part, part + len(y)] for part in fold) for fold in folds]
        yield np.r_[X, X], np.r_[y, y], depths, together


@choose_depth.accept
def any_tied_depth(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> OneOf:
    means = accuracies(X, y, depths, folds).mean(axis=1)
    return OneOf(np.array(depths)[means > means.max() - 1e-6].tolist())


@choose_depth.mistake("""Your results match accuracy on the training rows, which always favours the
    deepest tree. Score each tree on the rows that its fold held out.""")
def on_training_rows(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return max(depths)


@choose_depth.mistake("Your results match a position in `depths`. Return the depth that is there.")
def position(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return int(accuracies(X, y, depths, folds).mean(axis=1).argmax())


@choose_depth.mistake(
    "Your results match the lowest score. These are accuracies: higher is better."
)
def lowest(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return depths[accuracies(X, y, depths, folds).mean(axis=1).argmin()]


@choose_depth.mistake("Your results match the best accuracy. Return the depth that achieved it.")
def score_instead(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> float:
    return accuracies(X, y, depths, folds).mean(axis=1).max()


OWN_FOLDS = """Your results match folds that scikit-learn made for itself, as it does when `cv` is a
    number or is left out. Give it the folds that you were handed."""


def stratified(y: ndarray, k: int) -> Folds:
    """The folds that scikit-learn makes for a classifier when it is given `cv=k`."""
    from sklearn.model_selection import StratifiedKFold

    return list(StratifiedKFold(k).split(y, y))


@choose_depth.mistake(OWN_FOLDS)
def as_many_new_folds(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return depths[accuracies(X, y, depths, stratified(y, len(folds))).mean(axis=1).argmax()]


@choose_depth.mistake(OWN_FOLDS)
def five_new_folds(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return depths[accuracies(X, y, depths, stratified(y, 5)).mean(axis=1).argmax()]


ONE_FOLD = "Your results match a single fold. Average each depth's accuracy over all of them."


@choose_depth.mistake(ONE_FOLD)
def first_fold(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return depths[accuracies(X, y, depths, folds[:1]).argmax()]


@choose_depth.mistake(ONE_FOLD)
def last_fold(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return depths[accuracies(X, y, depths, folds[-1:]).argmax()]


@choose_depth.right
def by_grid_search(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": depths}, cv=folds)
    return search.fit(X, y).best_params_["max_depth"]


@choose_depth.right
def by_lowest_error(X: ndarray, y: ndarray, depths: list[int], folds: Folds) -> int:
    return min(zip((1 - accuracies(X, y, depths, folds)).sum(axis=1), depths, strict=True))[1]


@chapter.finale
def two_cures() -> None:
    """Do the cures work?

    We return to the noisy corner of the lesson, where the best possible error is 0.15. On each of
    ten samples of 150 rows, your `cart` grows a full tree, a tree that is grown on 100 rows and
    pruned on the other 50, and a tree with the depth that you choose. Each dot is one sample.
    """
    import matplotlib.pyplot as plt
    from sklearn.model_selection import KFold

    rng = np.random.default_rng(0)
    results = []
    for _ in range(10):
        X = rng.random((2150, 2)).round(2)
        y = ((X > 0.35).all(axis=1) ^ (rng.random(2150) < 0.15)).astype(int)
        known, test = (X[:150], y[:150]), (X[150:], y[150:])
        train, validation = (X[:100], y[:100]), (X[100:150], y[100:150])
        depth = choose_depth(*known, [1, 2, 3, 5, 8], list(KFold(5).split(X[:150])))
        pruned = reduced_error_prune(cart(*train, 30), *train, *validation)
        trees = [(cart(*known, 30), known), (pruned, train), (cart(*known, depth), known)]
        errors = [np.mean(predict_tree(tree, test[0]) != test[1]) for tree, _ in trees]
        results.append([errors, [generalization_gap(t, *seen, *test) for t, seen in trees]])

    _, axes = plt.subplots(1, 2, figsize=(8, 2.8), sharey=True, layout="constrained")
    panels = [("Test error (dashed: best possible)", 0.15), ("Generalization gap", 0)]
    for ax, scores, (title, floor) in zip(axes, np.swapaxes(results, 0, 1), panels, strict=True):
        ax.plot(scores.T, ["Fully grown", "Pruned", "Depth limit"], "o", color="C0", alpha=0.5)
        ax.axvline(floor, color="grey", linestyle="--")
        ax.set(xlabel=title, ylim=(2.5, -0.5))
    plt.show()
