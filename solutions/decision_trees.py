"""Label a leaf, score a split, and predict with a tree."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, OneOf

from ._labels import commonest, from_table, unequal_counts, with_counts, words
from ._random_trees import (
    ANSWERS,
    CODED,
    DIGITS,
    MIXED,
    NAMED,
    NUMERIC,
    ask,
    cut,
    random_rows,
    random_tree,
)
from ._shared_mistakes import of_searching, of_weighting

chapter = Chapter(
    "decision_trees",
    number=7,
    title="Decision trees",
    lesson="chapters/decision_trees.html",
    intro="""
    You will label a leaf, score a question, and send rows down a tree. Then you put the three
    together, and build a small tree that tells flowers apart.
    """,
)


# majority_label


@chapter.exercise(
    points=2,
    section="What should a leaf say?",
    example=(np.array(["dog", "cat", "dog", "hen"]),),
    hint="""
    `np.unique(labels, return_counts=True)` gives two arrays that line up: the classes, and their
    counts. Find a position in one, and look it up in the other.
    """,
    explanation="""
    `argmax` gives the position of the largest count, and the class at that position is the
    answer. `tolist` turns NumPy's values into plain Python ones, which print more neatly.
    """,
)
def majority_label(labels: np.ndarray) -> Any:
    """Return the commonest label.

    - `labels` is a 1-D array of integers or strings, with at least one item. There may be any
      number of classes, and integer classes need not be consecutive.
    - Return the label itself. If several labels tie, return any one of them.
    """
    classes, counts = np.unique(labels, return_counts=True)
    return classes.tolist()[counts.argmax()]


@majority_label.accept
def any_commonest(labels: np.ndarray) -> OneOf:
    return OneOf(commonest(labels))


@majority_label.cases("the labels are integers")
def integer_labels(rng: Generator) -> Cases:
    yield from map(np.array, ([4], [1, 0, 0], [0, 1, 1], [7, 2, 2, 5], [0, 1, 2, 3, 3]))
    yield with_counts(rng, [2, 3, 3])
    for classes in (2, 3, 4, 5):
        names = rng.choice(20, classes, replace=False)
        yield with_counts(rng, unequal_counts(rng, classes, 6), names)


@majority_label.cases("the labels are strings")
def string_labels(rng: Generator) -> Cases:
    yield np.array(["Yes", "No", "No"])
    for counts in [[3], [2, 2]] + [unequal_counts(rng, k, 5).tolist() for k in (2, 2, 3, 3, 4)]:
        yield with_counts(rng, counts, words(rng, len(counts)))


@majority_label.mistake("""Your results match the position of the commonest label among the sorted
    classes. Use that position to look up the label itself.""")
def position_of_class(labels: np.ndarray) -> Any:
    return np.unique(labels, return_counts=True)[1].argmax()


@majority_label.mistake(
    "Your results match how often the commonest label occurs. Return the label."
)
def count_of_class(labels: np.ndarray) -> Any:
    return max(Counter(labels).values())


@majority_label.mistake("""Your results match the label that comes last in sorted order. Compare the
    labels by how often they occur, not by their own values.""")
def largest_label(labels: np.ndarray) -> Any:
    return max(labels)


@majority_label.mistake("""Your results match a position among the sorted classes that is looked up
    in the original column. The counts line up with the distinct classes, not with the rows.""")
def looked_up_in_the_rows(labels: np.ndarray) -> Any:
    return labels[position_of_class(labels)]


@majority_label.mistake("""Your function works on integers but not on strings. `np.bincount` counts
    only integers; look for a way to count the distinct values of any array.""")
def integers_only(labels: np.ndarray) -> Any:
    return np.bincount(labels).argmax()


@majority_label.mistake("""Your results match the rarest label. We want the one with the highest
    count, so check the direction of your comparison or sort.""")
def rarest_label(labels: np.ndarray) -> Any:
    classes, counts = np.unique(labels, return_counts=True)
    return classes[counts.argmin()]


@majority_label.inherits(of_searching, "best_score_not_updated")
def searched_wrongly(wrong: Callable, labels: np.ndarray) -> Any:
    classes, counts = np.unique(labels, return_counts=True)
    return classes[wrong(-counts)]


@majority_label.right
def with_a_counter(labels: np.ndarray) -> Any:
    return Counter(labels).most_common(1)[0][0]


@majority_label.right
def last_of_the_commonest(labels: np.ndarray) -> Any:
    return max(sorted(labels, reverse=True), key=list(labels).count)


# split_accuracy


@chapter.exercise(
    points=3,
    section="A second question",
    example=(np.array(["a", "a", "a", "b", "b"]), np.array([0, 0, 1, 1, 1])),
    hint="""
    For one value `v`, `labels[feature == v]` holds the labels of its branch. How many of those
    equal the branch's majority label?
    """,
    explanation="""
    Counting the rows that are right, and dividing only at the end, weights each branch by its
    size with no further effort.
    """,
)
def split_accuracy(feature: np.ndarray, labels: np.ndarray) -> float:
    """Return the share of the rows that a split on this feature gets right.

    Each value of the feature makes one branch, which predicts the majority label of its own rows.
    How a tie is broken makes no difference to the result.

    - `feature` and `labels` are 1-D arrays of integers or strings. They have the same length, of
      at least 1, and position `i` in both belongs to the same row. There may be any number of
      values and of classes.
    - Return one number between 0 and 1, unrounded.
    """
    right = 0
    for value in np.unique(feature):
        branch = labels[feature == value]
        right += np.sum(branch == majority_label(branch))
    return right / len(labels)


@split_accuracy.cases("there are two branches and two classes")
def two_branches(rng: Generator) -> Cases:
    yield np.array(["a", "a", "a", "b"]), np.array([0, 0, 1, 1])
    for _ in range(5):
        yield from_table(rng, unequal_counts(rng, 4, 6).reshape(2, 2))


@split_accuracy.cases("there are more than two branches or classes")
def many_branches(rng: Generator) -> Cases:
    for values, classes in ((3, 2), (2, 3), (3, 3), (4, 3)):
        yield from_table(rng, rng.integers(1, 5, (values, classes)))
        feature, labels = from_table(
            rng, rng.integers(4, size=(values, classes)) + np.eye(1, classes, dtype=int)
        )
        yield words(rng, values)[feature], words(rng, classes)[labels]


@split_accuracy.cases("there is only one branch, or every branch is pure")
def nothing_to_split(rng: Generator) -> Cases:
    for classes in (2, 3):
        mixed = with_counts(rng, unequal_counts(rng, classes, 4))
        yield np.full(len(mixed), words(rng, 1)[0]), mixed
        yield rng.permutation(len(mixed)), mixed


def majorities(feature: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.array([count_of_class(labels[feature == value]) for value in np.unique(feature)])


@split_accuracy.inherits(
    of_weighting,
    *("unweighted", "summed", "weighted_twice", "weighted_then_averaged", "one_term_a_row"),
    *("first_branch_only", "last_branch_only"),
)
def weighted_wrongly(wrong: Callable, feature: np.ndarray, labels: np.ndarray) -> float:
    sizes = np.unique(feature, return_counts=True)[1]
    return wrong(sizes, majorities(feature, labels) / sizes)


@split_accuracy.mistake("""Your results match one prediction for the whole column. Each branch
    predicts the majority label of its own rows.""")
def one_majority(feature: np.ndarray, labels: np.ndarray) -> float:
    return count_of_class(labels) / len(labels)


@split_accuracy.mistake(
    "Your results match the number of rows that are right. We want their share."
)
def count_of_rows(feature: np.ndarray, labels: np.ndarray) -> float:
    return majorities(feature, labels).sum()


@split_accuracy.mistake("""Your results match comparing the feature with the labels. The feature
    only sorts the rows into branches. The prediction is each branch's majority label.""")
def feature_as_prediction(feature: np.ndarray, labels: np.ndarray) -> float:
    return np.mean(feature == labels)


@split_accuracy.right
def by_predicting(feature: np.ndarray, labels: np.ndarray) -> float:
    return np.mean(labels == [with_a_counter(labels[feature == value]) for value in feature])


@split_accuracy.right
def by_weighting(feature: np.ndarray, labels: np.ndarray) -> float:
    groups = [labels[feature == value] for value in set(feature)]
    return sum(len(g) / len(labels) * np.mean(g == majority_label(g)) for g in groups)


# predict_tree


@chapter.exercise(
    points=5,
    section="A tree as data",
    example=(
        ask(1, {"calm": "Yes", "windy": "No"}, "No"),
        np.array([["sun", "calm"], ["sun", "windy"], ["rain", "gale"]]),
    ),
    hint="""
    Solve it for one row first. Start at the root, and while the node is a dictionary, replace it
    by the subtree that the row goes to. `"threshold" in node` tells the two kinds apart.
    """,
    explanation="""
    Each row starts again at the root, and steps down until it meets something that is not a
    dictionary. A default is a label, so it ends the walk just as a leaf does. Collecting the
    labels in a list lets NumPy choose a type that is wide enough for all of them.
    """,
)
def predict_tree(tree: Any, X: np.ndarray) -> np.ndarray:
    """Return the label that the tree gives to each row of `X`.

    A tree is one of three things, and the two kinds of question may be mixed in one tree.

    - A **leaf** is a bare label, an integer or a string. The whole tree may be one leaf.
    - A **categorical question** is
      `{"feature": j, "branches": {value: subtree}, "default": label}`. A row `x` goes to the
      subtree for `x[j]`. If that value has no branch, the prediction is this node's default.
    - A **numeric question** is `{"feature": j, "threshold": t, "left": subtree, "right": subtree}`.
      A row goes left if `x[j] <= t`, and right otherwise.

    `X` is a 2-D array of strings or of numbers, with at least one row. It holds numbers if the tree
    has any numeric question. Return a 1-D array or a list, with one label for each row, in order.
    """
    predictions = []
    for x in X:
        node = tree
        while isinstance(node, dict):
            value = x[node["feature"]]
            if "threshold" in node:
                node = node["left"] if value <= node["threshold"] else node["right"]
            else:
                node = node["branches"].get(value, node["default"])
        predictions.append(node)
    return np.array(predictions)


@predict_tree.cases("the questions are categorical")
def categorical(rng: Generator) -> Cases:
    yield ask(0, {"a": "Yes", "b": "No"}, "No"), np.array([["b"], ["a"]])
    yield ask(0, {0: 1, 1: 0}, 1), np.array([[0], [1]])
    for depth, columns, labels in ((2, NAMED, ANSWERS), (2, CODED, DIGITS), (3, NAMED, DIGITS)):
        yield random_tree(rng, depth, columns, labels), random_rows(rng, 3 * depth, columns)


@predict_tree.cases("the questions are numeric")
def numeric(rng: Generator) -> Cases:
    yield cut(0, 2.5, 0, 1), np.array([[1.0], [4.0]])
    for depth, labels in ((1, ANSWERS), (2, DIGITS), (3, ANSWERS)):
        yield random_tree(rng, depth, NUMERIC, labels), random_rows(rng, 3 * depth, NUMERIC)


@predict_tree.cases("a value equals a threshold")
def on_the_threshold(rng: Generator) -> Cases:
    yield cut(0, 2.0, 0, 1), np.array([[2.0], [3.0]])
    for _ in range(2):
        a, b = rng.integers(9, size=2).tolist()
        yield (
            cut(1, b, cut(0, a, *rng.permutation(2)), 2),
            np.array([[a, b], [a + 1, b], [a, b + 1]]),
        )


@predict_tree.cases("a value has no branch")
def unseen_values(rng: Generator) -> Cases:
    yield ask(0, {"a": "Yes", "b": "No"}, "No"), np.array([["a"], ["c"]])
    for _ in range(3):
        (a, b, unseen), (p, q, r) = words(rng, 3), rng.permutation(ANSWERS)
        tree = ask(0, {a: ask(1, {a: p, b: q}, q), b: r}, p)
        yield tree, rng.permutation(np.array([[a, unseen], [unseen, a], [a, a], [b, unseen]]))


@predict_tree.cases("the tree is a single leaf, or mixes the two kinds of question")
def leaf_or_mixture(rng: Generator) -> Cases:
    yield "Yes", random_rows(rng, 2, NAMED)
    yield int(rng.integers(3)), random_rows(rng, 3, NUMERIC)
    for labels in (DIGITS, ANSWERS):
        coded = random_tree(rng, 1, {1: MIXED[1]}, labels)
        yield cut(0, 4.5, coded, random_tree(rng, 2, MIXED, labels)), random_rows(rng, 8, MIXED)


def step(node: dict[str, Any], x: np.ndarray) -> Any:
    if "branches" not in node:
        return node["right" if x[node["feature"]] > node["threshold"] else "left"]
    return node["branches"].get(x[node["feature"]], node["default"])


def walk(tree: Any, X: np.ndarray, move: Callable[[Any, np.ndarray], Any]) -> list[Any]:
    def descend(node: Any, x: np.ndarray) -> Any:
        return descend(move(node, x), x) if isinstance(node, dict) else node

    return [descend(tree, x) for x in X]


@predict_tree.mistake("A value that equals the threshold goes left, and yours go right.")
def strictly_below(tree: Any, X: np.ndarray) -> Any:
    return walk(
        tree, X, lambda n, x: n["right"] if x[n["feature"]] == n.get("threshold") else step(n, x)
    )


@predict_tree.mistake("Your left and right are swapped. The smaller values go left.")
def sides_swapped(tree: Any, X: np.ndarray) -> Any:
    return walk(tree, X, lambda n, x: step(n | {"left": n.get("right"), "right": n.get("left")}, x))


@predict_tree.mistake("""Your function fails on a value that has no branch. Such a row gets the
    default of the node where it is stuck.""")
def no_default(tree: Any, X: np.ndarray) -> Any:
    return walk(tree, X, lambda n, x: step(n, x) if "left" in n else n["branches"][x[n["feature"]]])


@predict_tree.mistake("""Your results match the root's default for every value that has no branch.
    Each node has a default of its own.""")
def default_of_the_root(tree: Any, X: np.ndarray) -> Any:
    return walk(tree, X, lambda n, x: step(n | {"default": tree.get("default")}, x))


@predict_tree.mistake("""Your function gives the default in place of a leaf whose label is 0. Python
    counts 0 as false, so ask whether the branch exists, not whether its subtree is true.""")
def zero_as_missing(tree: Any, X: np.ndarray) -> Any:
    return walk(tree, X, lambda n, x: step(n, x) or n.get("default", step(n, x)))


@predict_tree.mistake("Every row gets the first row's label. Each must start again at the root.")
def never_restarts(tree: Any, X: np.ndarray) -> Any:
    return walk(tree, X[:1], step) * len(X)


@predict_tree.right
def by_recursion(tree: Any, X: np.ndarray) -> Any:
    return walk(tree, X, step)


@predict_tree.right
def with_masks(tree: Any, X: np.ndarray) -> Any:
    if not isinstance(tree, dict):
        return np.full(len(X), tree, dtype=object)
    column = X[:, tree["feature"]]
    if "left" in tree:
        sides = with_masks(tree["left"], X), with_masks(tree["right"], X)
        return np.where(column <= tree["threshold"], *sides)
    result = with_masks(tree["default"], X)
    for value, subtree in tree["branches"].items():
        result[column == value] = with_masks(subtree, X[column == value])
    return result


@chapter.finale
def sort_flowers() -> None:
    """Two questions are enough to sort most of 150 iris flowers into their three species.

    We have chosen the questions, and your functions label the leaves, score the tree and colour
    the map. Move the two thresholds. Can you beat our accuracy?
    """
    import matplotlib.pyplot as plt
    from matplotlib.colors import ListedColormap
    from sklearn.datasets import load_iris

    short, narrow = 2.5, 1.4
    iris = load_iris()
    X, y = iris.data[:, 2:], iris.target
    leaf = np.where(X[:, 0] <= short, 0, np.where(X[:, 1] <= narrow, 1, 2))
    label = {number: majority_label(y[leaf == number]) for number in set(leaf)}
    lower = {"feature": 1, "threshold": narrow, "left": label.get(1, 0), "right": label.get(2, 0)}
    tree = {"feature": 0, "threshold": short, "left": label.get(0, 0), "right": lower}

    length, width = np.meshgrid(np.linspace(0.5, 7.2, 120), np.linspace(0, 2.7, 120))
    regions = predict_tree(tree, np.column_stack([length.ravel(), width.ravel()]))
    regions = np.reshape(list(regions), length.shape).astype(int)
    colours = ["#0072B2", "#E69F00", "#009E73"]
    _, ax = plt.subplots(figsize=(6.4, 4), layout="constrained")
    ax.pcolormesh(length, width, regions, cmap=ListedColormap(colours), vmin=0, vmax=2, alpha=0.2)
    for k, name in enumerate(iris.target_names):
        ax.plot(*X[y == k].T, "os^"[k], color=colours[k], label=name)
    ax.set(xlabel="Petal length (cm)", ylabel="Petal width (cm)")
    ax.set_title(f"Training accuracy {split_accuracy(leaf, y):.1%}")
    ax.legend()
    plt.show()
