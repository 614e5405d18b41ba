"""Measure a tree, count the trees that fit, and bound the error of one that does."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter

from ._random_trees import (
    ANSWERS,
    CODED,
    DIGITS,
    MIXED,
    NAMED,
    NUMERIC,
    ask,
    cut,
    pick,
    random_rows,
    random_tree,
)
from .decision_trees import predict_tree

chapter = Chapter(
    "inductive_bias",
    number=11,
    title="Inductive bias",
    lesson="chapters/inductive_bias.html",
    intro="""
    You will measure how simple a tree is, count the trees that fit a table, and work out what a
    fit is worth. Then you put Occam's razor to the test.
    """,
)


def children(tree: Any) -> list[Any]:
    if not isinstance(tree, dict):
        return []
    return [tree["left"], tree["right"]] if "threshold" in tree else [*tree["branches"].values()]


# tree_size

EXAMPLE_TREE = ask(0, {"a": "Yes", "b": cut(1, 2.5, "No", "Yes"), "c": "No"}, "No")


@chapter.exercise(
    points=2,
    section="The bias of a tree learner",
    example=(EXAMPLE_TREE,),
    hint="""
    Write a helper that lists the subtrees of a node, of either kind. If you knew the size of each
    subtree, what would the size of the whole be?
    """,
    explanation="""
    The helper hides the difference between the kinds of node. A leaf has no children, so the sum
    is empty and the recursion ends without a special case.
    """,
)
def tree_size(tree: Any) -> int:
    """Return the number of nodes in a tree, counting both questions and leaves.

    `tree` is in the book's format, and may mix the two kinds of question:

    - a leaf is a bare label, an integer or a string, and has size 1;
    - a categorical question is `{"feature": j, "branches": {value: subtree}, "default": label}`,
      and its default is not a node;
    - a numeric question is `{"feature": j, "threshold": t, "left": subtree, "right": subtree}`.
    """
    return 1 + sum(tree_size(child) for child in children(tree))


@tree_size.cases("no question is numeric")
def categorical(rng: Generator) -> Cases:
    yield from ("Yes", 0, ask(0, {"a": 0, "b": 1}, 0))
    yield ask(0, {"a": 0, "b": ask(1, {"c": 0, "d": 1}, 0), "e": 1}, 0)
    for depth in (1, 2, 3):
        yield random_tree(rng, depth, NAMED, ANSWERS)
        yield random_tree(rng, depth, CODED, DIGITS)


@tree_size.cases("some questions are numeric")
def numeric(rng: Generator) -> Cases:
    yield cut(0, 2.5, 0, 1)
    yield cut(0, 2.5, cut(1, 1.5, 0, 1), cut(1, 3.5, 1, 0))
    yield EXAMPLE_TREE
    for depth in (2, 3, 5):
        yield random_tree(rng, depth, NUMERIC, DIGITS)
        yield random_tree(rng, depth, MIXED, ANSWERS)


@tree_size.mistake("Your results match the number of leaves. Each question is a node too.")
def leaves_only(tree: Any) -> int:
    return sum(map(leaves_only, children(tree))) or 1


@tree_size.mistake("Your results match the number of questions. Each leaf is a node too.")
def questions_only(tree: Any) -> int:
    return tree_size(tree) - leaves_only(tree)


@tree_size.mistake("""Your results match the root and its children only. A child may be a whole
    tree, with a size of its own.""")
def top_two_levels(tree: Any) -> int:
    return 1 + len(children(tree))


@tree_size.mistake("Your results count each default as a leaf. A default is not a node.")
def defaults_counted(tree: Any) -> int:
    has_default = isinstance(tree, dict) and "default" in tree
    return 1 + has_default + sum(map(defaults_counted, children(tree)))


NUMERIC_NODES = """Your function fails on a numeric question. That has the keys `"left"` and
    `"right"` in place of `"branches"`."""


@tree_size.mistake(NUMERIC_NODES)
def size_of_branches_only(tree: Any) -> int:
    below = tree["branches"].values() if isinstance(tree, dict) else []
    return 1 + sum(map(size_of_branches_only, below))


KEYS_AS_SUBTREES = """Your function treats every branch of a categorical question as a leaf. Looping
    over a dictionary gives its keys, and the subtrees are its `values()`."""


def keys_or_sides(tree: Any) -> list[Any]:
    return list(tree["branches"]) if children(tree) and "branches" in tree else children(tree)


@tree_size.mistake(KEYS_AS_SUBTREES)
def size_through_keys(tree: Any) -> int:
    return 1 + sum(map(size_through_keys, keys_or_sides(tree)))


@tree_size.right
def by_listing_the_nodes(tree: Any) -> int:
    nodes = [tree]
    for node in nodes:
        nodes.extend(children(node))
    return len(nodes)


@tree_size.right
def case_by_case(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return 1
    if "left" in tree:
        return case_by_case(tree["left"]) + case_by_case(tree["right"]) + 1
    return np.sum([case_by_case(subtree) for subtree in tree["branches"].values()]) + 1


# tree_depth


@chapter.exercise(
    points=2,
    section="The bias of a tree learner",
    example=(EXAMPLE_TREE,),
    hint="This has the same shape as `tree_size`. But a row goes down only one of the subtrees.",
    explanation="""
    The longest path asks this node's question, and then follows the longest path of the deepest
    subtree. A leaf has no subtrees, and asks nothing.
    """,
)
def tree_depth(tree: Any) -> int:
    """Return the number of questions on the longest path from the root to a leaf.

    `tree` is as for `tree_size`. A single leaf has depth 0, and a tree with one question has
    depth 1.
    """
    return max((1 + tree_depth(child) for child in children(tree)), default=0)


tree_depth.cases("no question is numeric")(categorical)
tree_depth.cases("some questions are numeric")(numeric)


@tree_depth.mistake("""Your results count the nodes on the longest path. Depth counts only its
    questions, so a leaf has depth 0.""")
def counts_the_leaf(tree: Any) -> int:
    return tree_depth(tree) + 1


@tree_depth.mistake("""Your results match all the questions in the tree. A path goes down one branch
    of each node, so take the deepest subtree instead of adding them up.""")
def depths_added(tree: Any) -> int:
    return questions_only(tree)


@tree_depth.mistake("Your results match the shortest path to a leaf. Depth is the longest.")
def shortest_path(tree: Any) -> int:
    return min((1 + shortest_path(child) for child in children(tree)), default=0)


@tree_depth.mistake("""Your results follow the first branch of each node. Another may be deeper, so
    look at them all before you return.""")
def first_branch_only(tree: Any) -> int:
    return sum(1 + first_branch_only(child) for child in children(tree)[:1])


@tree_depth.mistake(NUMERIC_NODES)
def depth_of_branches_only(tree: Any) -> int:
    below = tree["branches"].values() if isinstance(tree, dict) else []
    return max((1 + depth_of_branches_only(child) for child in below), default=0)


@tree_depth.mistake(KEYS_AS_SUBTREES)
def depth_through_keys(tree: Any) -> int:
    return max((1 + depth_through_keys(child) for child in keys_or_sides(tree)), default=0)


@tree_depth.right
def level_by_level(tree: Any) -> int:
    level, depth = [tree], 0
    while level := [child for node in level for child in children(node)]:
        depth += 1
    return depth


@tree_depth.right
def counting_on_the_way_down(tree: Any, above: int = 0) -> int:
    return max([above, *(counting_on_the_way_down(child, above + 1) for child in children(tree))])


# count_consistent


@chapter.exercise(
    points=4,
    section="The data cannot decide",
    example=(
        [0, cut(0, 1.5, 0, 1), cut(0, 2.5, 0, 1)],
        np.array([[1.0], [3.0], [4.0]]),
        np.array([0, 1, 1]),
    ),
    hint="""
    Compare one tree's predictions with `y`, and you get one truth value for each row. What must
    be true of those for the tree to count?
    """,
    explanation="""
    `np.array_equal` is true only if every prediction matches, and summing truth values counts
    the true ones.
    """,
)
def count_consistent(trees: list[Any], X: np.ndarray, y: np.ndarray) -> int:
    """Return how many of the trees get every row right.

    Call your own `predict_tree`.

    - `trees` is a list of at least one tree in the book's format. Count each item of the list
      separately, even if two are the same.
    - `X` is a 2-D array with at least one row, and `y` is a 1-D array with an integer or string
      label for each row.
    - Return a whole number, which is 0 if no tree fits.
    """
    return sum(np.array_equal(predict_tree(tree, X), y) for tree in trees)


@count_consistent.cases("every tree is a leaf or has one question")
def stumps(rng: Generator) -> Cases:
    yield [0, 1], np.array([[1.0], [2.0]]), np.array([0, 1])
    yield [0, 1, 1], np.array([[1.0], [2.0]]), np.array([1, 1])
    for n in (2, 3, 3, 4, 5, 6):
        trees = [cut(0, t + 0.5, 0, 1) for t in rng.permutation(7).tolist()]
        X = rng.choice(8, (n, 1), replace=False).astype(float)
        yield trees, X, predict_tree(pick(rng, trees), X)


@count_consistent.cases("the trees are deeper")
def deeper(rng: Generator) -> Cases:
    for n in (1, 2, 5):
        for columns, labels in ((NAMED, ANSWERS[:2]), (CODED, DIGITS[:2]), (MIXED, DIGITS[:2])):
            trees = [random_tree(rng, 2, columns, labels) for _ in range(4)]
            X = random_rows(rng, n, columns)
            yield trees, X, predict_tree(pick(rng, trees), X)


def hits(trees: list[Any], X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([predict_tree(tree, X) == y for tree in trees])


@count_consistent.mistake("""Your results match the trees that get at least one row right. A
    consistent tree gets all of them right.""")
def any_row_right(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return hits(trees, X, y).any(axis=1).sum()


@count_consistent.mistake("""Your results match the number of right predictions. A tree counts once,
    and only if all its predictions are right.""")
def counts_predictions(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return hits(trees, X, y).sum()


@count_consistent.mistake("Your results match the trees that make a mistake. Count the others.")
def counts_the_rest(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return len(trees) - count_consistent(trees, X, y)


@count_consistent.mistake("""Your results depend on the last row alone. Once a tree has got a row
    wrong, a later row must not clear its record.""")
def last_row_decides(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return hits(trees, X, y)[:, -1].sum()


@count_consistent.mistake("""Your results match the rows that every tree gets right. We want the
    trees that get every row right, so check your axes.""")
def wrong_axis(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return hits(trees, X, y).all(axis=0).sum()


@count_consistent.mistake("""Comparing two arrays gives one truth value for each row, and `if` needs
    just one. Ask whether all of them are true.""")
def array_as_condition(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return sum(1 for row in hits(trees, X, y) if row)


@count_consistent.mistake("""Your results count only the trees before the first one that fails. Each
    tree needs a fresh start, and the loop must go on to the last tree.""")
def flag_not_reset(trees: list[Any], X: np.ndarray, y: np.ndarray) -> int:
    return int(np.cumprod([count_consistent([tree], X, y) for tree in trees]).sum())


@count_consistent.right
def by_training_error(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    return np.count_nonzero(hits(trees, X, y).mean(axis=1) == 1)


@count_consistent.right
def by_elimination(trees: list[Any], X: np.ndarray, y: np.ndarray) -> Any:
    for x, label in zip(X, y, strict=True):
        trees = [tree for tree in trees if predict_tree(tree, x[None])[0] == label]
    return len(trees)


# occam_bound


@chapter.exercise(
    points=2,
    section="Occam's razor",
    example=(22, 200, 0.05),
    hint="Both logarithms are natural ones, and both terms are divided by `n`.",
    explanation=r"""
    This is $|\mathcal{H}|\, e^{-\varepsilon n} = \delta$ solved for $\varepsilon$. The logarithms
    are natural because they undo that exponential.
    """,
)
def occam_bound(n_hypotheses: int, n: int, delta: float) -> float:
    r"""Return the Occam bound on the true error of a consistent hypothesis.

    $$\varepsilon = \frac{\ln |\mathcal{H}| + \ln (1/\delta)}{n}$$

    - `n_hypotheses` is $|\mathcal{H}|$ and `n` is the number of training rows. Both are integers
      of at least 1.
    - `delta` is the chance that we allow the bound to fail, strictly between 0 and 1.
    - Return one number, unrounded. Return it as it is even if it is above 1.
    """
    return (math.log(n_hypotheses) + math.log(1 / delta)) / n


@occam_bound.cases("the bound is below 1")
def useful(rng: Generator) -> Cases:
    yield 2, 10, 0.5
    yield 1, int(rng.integers(10, 100)), 0.05
    for digits in range(1, 9):
        size, n = int(rng.integers(2, 10**digits)), int(rng.integers(30, 300))
        yield size, n, pick(rng, (0.01, 0.05, 0.1, 0.2))


@occam_bound.cases("the bound is above 1")
def vacuous(rng: Generator) -> Cases:
    for n in range(1, 7):
        yield int(rng.integers(100, 10_000)), n, pick(rng, (0.01, 0.05, 0.1))


@occam_bound.mistake("""Your results match logarithms to base 2. Entropy uses those, but this bound
    comes from an exponential, and needs natural logarithms.""")
def base_two(n_hypotheses: int, n: int, delta: float) -> float:
    return math.log2(n_hypotheses / delta) / n


@occam_bound.mistake("""Your results use the logarithm of `delta` in place of that of its
    reciprocal. Asking for more confidence should make the bound larger.""")
def log_of_delta(n_hypotheses: int, n: int, delta: float) -> float:
    return math.log(n_hypotheses * delta) / n


@occam_bound.mistake("Your results divide only the second term by `n`. Check your brackets.")
def missing_brackets(n_hypotheses: int, n: int, delta: float) -> float:
    return math.log(n_hypotheses) + math.log(1 / delta) / n


@occam_bound.mistake("Your results are capped at 1. Return the value of the formula as it is.")
def capped(n_hypotheses: int, n: int, delta: float) -> float:
    return min(1, occam_bound(n_hypotheses, n, delta))


@occam_bound.right
def with_one_logarithm(n_hypotheses: int, n: int, delta: float) -> float:
    return np.log(n_hypotheses / delta) / n


@occam_bound.right
def from_bits(n_hypotheses: int, n: int, delta: float) -> float:
    return (np.log2(n_hypotheses) - np.log2(delta)) * np.log(2) / n


@chapter.finale
def watch_the_trees_dwindle() -> None:
    """We list every tree of depth at most 2 on five yes-or-no features. One of them is the target.

    As labelled rows arrive, the trees that contradict them drop out. On the left is how many are
    left. On the right is the true error of the worst survivor, beside your bound. How cautious is
    the bound? And why does more than one tree survive to the end?
    """
    import itertools
    from collections import Counter

    import matplotlib.pyplot as plt

    def all_trees(features: set[int], depth: int) -> list[Any]:
        trees: list = [0, 1]
        for j in features if depth else []:
            for low, high in itertools.product(all_trees(features - {j}, depth - 1), repeat=2):
                trees.append({"feature": j, "threshold": 0.5, "left": low, "right": high})
        return trees

    trees = all_trees(set(range(5)), 2)
    inputs = np.array(list(itertools.product([0, 1], repeat=5)))
    target = inputs[:, 0] & inputs[:, 1]
    wrong = np.array([list(predict_tree(tree, inputs)) for tree in trees]) != target
    rows, sizes = np.random.default_rng(0).integers(32, size=40), range(1, 41, 3)
    left = [count_consistent(trees, inputs[rows[:n]], target[rows[:n]]) for n in sizes]
    worst = [wrong[~wrong[:, rows[:n]].any(axis=1)].mean(axis=1).max() for n in sizes]
    survivors = itertools.compress(trees, ~wrong[:, rows].any(axis=1))
    for (size, depth), many in Counter((tree_size(t), tree_depth(t)) for t in survivors).items():
        print(f"Survivors with {size} nodes and depth {depth}: {many}")

    _, (first, second) = plt.subplots(1, 2, figsize=(8, 3.2), layout="constrained")
    first.semilogy(sizes, left, "o-")
    first.set(xlabel="Training rows", ylabel=f"Consistent trees, of {len(trees)}")
    second.plot(sizes, worst, "o-", label="Worst survivor")
    second.plot(sizes, [occam_bound(len(trees), n, 0.05) for n in sizes], "--", label="Occam bound")
    second.set(xlabel="Training rows", ylabel="True error", ylim=(-0.03, 1))
    second.legend()
    plt.show()
