"""Choose a question, grow a tree with ID3, and read it as rules."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.author import AnyOrder, Cases, Chapter, OneOf

from ._labels import words
from ._random_trees import (
    ANSWERS,
    CODED,
    DIGITS,
    NAMED,
    ask,
    random_tree,
)
from ._shared_mistakes import of_searching
from .decision_trees import any_commonest, majority_label, predict_tree, split_accuracy
from .entropy import conditional_entropy, information_gain

chapter = Chapter(
    "id3",
    number=9,
    title="Growing a tree with ID3",
    lesson="chapters/id3.html",
    intro="""
    You will write a whole learning algorithm. Your own `information_gain`, with your own
    `entropy` inside it, chooses every question.
    """,
)


# best_feature

Table = tuple[np.ndarray, np.ndarray]


def table(*rows: str) -> Table:
    """A table from rows of words, of which the last is the label."""
    cells = np.array([row.split() for row in rows])
    return cells[:, :-1], cells[:, -1]


@chapter.exercise(
    points=3,
    section="The algorithm",
    example=table("sun hot No", "sun cold Yes", "rain cold Yes"),
    hint="""
    `X[:, j]` is column `j`. List the numbers of the candidates first, and deal with an empty list.
    A position in that list is not a column number. If you keep a best gain so far, start it
    below 0, so that a gain of 0 can win.
    """,
    explanation="""
    A constant column has a gain of 0, but so may a useful one, so the candidates are picked out
    before any gain is compared. `np.isclose` finds all the winners, and the first is taken, so
    that rounding never breaks a tie.
    """,
)
def best_feature(X: np.ndarray, y: np.ndarray) -> int | None:
    """Return the number of the column that ID3 would ask about, or `None`.

    A column is a *candidate* if it holds at least two different values. Choose the candidate with
    the highest gain, even if that gain is 0. Call your own `information_gain`.

    - `X` is a 2-D array of integers or strings, with at least one row and one column. Every
      column is categorical. `y` is a 1-D array with an integer or string label for each row.
    - Return a column number, counting from 0. If several candidates tie, return any of them.
    - If there is no candidate, return `None`.
    """
    candidates = [j for j, column in enumerate(X.T) if len(set(column)) > 1]
    if not candidates:
        return None
    gains = [information_gain(X[:, j], y) for j in candidates]
    return candidates[np.isclose(gains, max(gains)).argmax()]


# Wider than the error that `information_gain` is allowed, so that rounding cannot cost a mark.
TIE = 1e-4


def best_columns(X: np.ndarray, y: np.ndarray) -> list[int]:
    gains = {j: information_gain(x, y) for j, x in enumerate(X.T) if len(set(x)) > 1}
    return [j for j, gain in gains.items() if gain > max(gains.values()) - TIE]


@best_feature.accept
def any_tied_feature(X: np.ndarray, y: np.ndarray) -> OneOf:
    return OneOf([*best_columns(X, y)] or [None])


def in_words(rng: Generator, X: np.ndarray, y: np.ndarray) -> Table:
    return words(rng, X.max() + 1)[X], np.array(["No", "Yes", "Maybe"])[y]


def random_table(rng: Generator, shape: tuple[int, ...], rows: int, classes: int) -> Table:
    """Distinct rows that use every class. Column j has up to shape[j] values."""
    cells = rng.choice(math.prod(shape), rows, replace=False)
    X = np.column_stack(np.unravel_index(cells, shape))
    return X, rng.permutation(np.arange(rows) % classes)


@best_feature.cases("one column is clearly the best")
def clear_winner(rng: Generator) -> Cases:
    yield table("a a No", "a b Yes", "b b Yes")
    # Accuracy rates these two columns alike, and gain does not.
    yield table("T T T", "F T T", "T T T", "F T T", "T F T", "F F F")
    for winner in (0, 1, 2, 3, 1, 2):
        X, y = random_table(rng, (2, 3, 2, 3), rows=9, classes=3)
        while len(best := best_columns(X, y)) > 1:
            X, y = random_table(rng, (2, 3, 2, 3), rows=9, classes=3)
        X = np.roll(X, winner - best[0], axis=1)
        yield in_words(rng, X, y) if winner % 2 else (X, y)


def clear_depth(X: np.ndarray, y: np.ndarray) -> float:
    if len(set(y)) == 1:
        return 0
    j, *others = best_columns(X, y)
    if others or information_gain(X[:, j], y) < TIE:
        return math.inf
    return 1 + max(clear_depth(X[X[:, j] == v], y[X[:, j] == v]) for v in set(X[:, j]))


def clear_table(rng: Generator, shape: tuple[int, ...], rows: int, classes: int) -> Table:
    """A table that needs several questions, each the sole winner at its node with a positive gain.

    With no feature ties, a student's mistake gives the same tree as our copy of that mistake.
    """
    while True:
        X, y = random_table(rng, shape, rows, classes)
        copies = rng.permutation(np.repeat(np.arange(rows), rng.integers(1, 3, rows)))
        if 2 <= clear_depth(X[copies], y[copies]) < math.inf:
            return X[copies], y[copies]


@best_feature.cases("some columns are constant")
def constant_columns(rng: Generator) -> Cases:
    yield table("a b Yes")
    yield np.tile(rng.integers(3, size=3), (3, 1)), np.array([0, 1, 1])
    for place in (0, 0, 1, 2):
        X, y = clear_table(rng, (2, 3), rows=4, classes=2)
        yield np.insert(X, place, rng.integers(3), axis=1), y


@best_feature.cases("the best gain is 0, or is shared")
def tied(rng: Generator) -> Cases:
    yield from zero_gain(rng)
    X, y = random_table(rng, (3, 2), rows=5, classes=2)
    yield np.column_stack([X, 2 - X]), y


def candidates_of(X: np.ndarray) -> list[int]:
    return [j for j, column in enumerate(X.T) if (column != column[0]).any()]


def highest(score: Callable[..., float], X: np.ndarray, y: np.ndarray) -> int | None:
    return max(candidates_of(X), key=lambda j: score(X[:, j], y), default=None)


@best_feature.mistake("""Your results match the column with the lowest gain. We want the highest
    gain, which is the same as the lowest conditional entropy.""")
def lowest_gain(X: np.ndarray, y: np.ndarray) -> Any:
    return highest(lambda column, y: -information_gain(column, y), X, y)


@best_feature.mistake("""Your function can choose a constant column, which splits nothing. Only a
    column with two or more values is a candidate, and there may be none.""")
def constants_allowed(X: np.ndarray, y: np.ndarray) -> Any:
    return np.argmax([information_gain(column, y) for column in X.T])


@best_feature.mistake("""Your results match a position in the list of candidates. Once a constant
    column is left out, that is no longer the column's number in `X`.""")
def position_among_candidates(X: np.ndarray, y: np.ndarray) -> Any:
    return best_feature(X[:, candidates_of(X)], y)


@best_feature.mistake("Your results match the highest gain itself. Return the column that has it.")
def gain_for_column(X: np.ndarray, y: np.ndarray) -> Any:
    return max((information_gain(X[:, j], y) for j in candidates_of(X)), default=None)


@best_feature.mistake("Your results match a choice by accuracy. ID3 chooses by information gain.")
def by_accuracy(X: np.ndarray, y: np.ndarray) -> Any:
    return highest(split_accuracy, X, y)


@best_feature.mistake(
    """Your function gives up when the best gain is 0. A candidate with no gain still counts,
    because the next question may gain a lot. Return `None` only if every column is constant.""",
    section="When to stop",
)
def gives_up_at_zero_gain(X: np.ndarray, y: np.ndarray) -> Any:
    j = best_feature(X, y)
    return j if j is not None and information_gain(X[:, j], y) > 1e-9 else None


@best_feature.inherits(of_searching)
def searched_wrongly(wrong: Callable, X: np.ndarray, y: np.ndarray) -> int | None:
    columns = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    return columns[wrong([-information_gain(X[:, j], y) for j in columns])] if columns else None


@best_feature.right
def last_winner(X: np.ndarray, y: np.ndarray) -> Any:
    return max(candidates_of(X)[::-1], key=lambda j: information_gain(X[:, j], y), default=None)


@best_feature.right
def least_entropy_left(X: np.ndarray, y: np.ndarray) -> Any:
    left = [conditional_entropy(x, y) if len(np.unique(x)) > 1 else np.inf for x in X.T]
    return None if min(left) == np.inf else np.argmin(left)


# id3


@chapter.exercise(
    points=5,
    section="The algorithm",
    example=table("sun hot No", "sun cold Yes", "rain cold Yes"),
    hint="""
    Write the two ways of returning a leaf first. Then, for each value of the chosen column, make a
    mask of its rows and call `id3` on `X[mask]` and `y[mask]`. Keep all the columns.
    """,
    explanation="""
    Every branch has fewer rows than its parent, because the chosen column has at least two values,
    so the recursion ends. A used column is constant below its question, and `best_feature` passes
    over it. The test is `is None`, because column 0 counts as false.
    """,
)
def id3(X: np.ndarray, y: np.ndarray) -> Any:
    """Return the tree that ID3 grows on these rows.

    1. If all the labels are the same, return that label.
    2. If `best_feature` finds no candidate, return a majority label.
    3. Otherwise return `{"feature": j, "branches": {value: subtree}, "default": label}`, even if
       the gain is 0. Here `j` is the best feature, as a column number of the original `X`. There is
       one branch for each value that it takes *in these rows*, holding the tree for the rows with
       that value. The default is a majority label of these rows.

    `X` and `y` are as for `best_feature`. Break any tie, between features or labels, as you like.
    Do not prune: keep a question even if all its leaves give the same label.
    """
    default = majority_label(y)
    if np.all(y == default):
        return default
    feature = best_feature(X, y)
    if feature is None:
        return default
    branches = {}
    for value in np.unique(X[:, feature]).tolist():
        mask = X[:, feature] == value
        branches[value] = id3(X[mask], y[mask])
    return {"feature": feature, "branches": branches, "default": default}


@id3.accept
def acceptable_trees(X: np.ndarray, y: np.ndarray) -> OneOf:
    """Every tree that ID3 can grow, under any way of breaking ties."""
    label = any_commonest(y)
    if len(set(y)) == 1 or not (columns := best_columns(X, y)):
        return label
    trees = []
    for j in columns:
        masks = {value: X[:, j] == value for value in np.unique(X[:, j]).tolist()}
        branches = {value: acceptable_trees(X[mask], y[mask]) for value, mask in masks.items()}
        trees.append(ask(j, branches, label))
    return OneOf(trees)


@id3.cases("the tree needs at most one question")
def shallow(rng: Generator) -> Cases:
    yield table("a Yes", "b Yes")
    yield table("a No", "b Yes", "b Yes")
    for column in (0, 1):
        X, _ = random_table(rng, (3, 3), rows=7, classes=2)
        yield in_words(rng, X, X[:, column])


@id3.cases("the tree needs several questions")
def deep(rng: Generator) -> Cases:
    for shape, rows, classes in (((2, 2), 3, 2), ((3, 2), 5, 2), ((2, 3, 2), 6, 3)):
        yield clear_table(rng, shape, rows, classes)
    yield in_words(rng, *clear_table(rng, (3, 2, 3), rows=7, classes=2))


@id3.cases("features tie, or a value is missing from a branch")
def ties_and_gaps(rng: Generator) -> Cases:
    yield table("a c No", "b d Yes", "b d Yes")
    yield table(
        "Sunny Hot High Weak No",
        "Cloudy Hot High Weak Yes",
        "Sunny Mild Normal Strong Yes",
        "Cloudy Mild High Strong Yes",
        "Rainy Mild High Strong No",
        "Rainy Cool Normal Strong No",
        "Rainy Mild High Weak Yes",
        "Sunny Hot High Strong No",
        "Cloudy Hot Normal Weak Yes",
    )
    X, y = clear_table(rng, (3, 3), rows=5, classes=2)
    yield np.column_stack([X, 2 - X[:, 0]]), y


@id3.cases("the best gain is 0")
def zero_gain(rng: Generator) -> Cases:
    """XOR, alone and beside a constant column, whose gain is no worse."""
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    yield X, y
    for place in (0, 2):
        order = rng.permutation(4)
        yield in_words(rng, np.insert(X, place, 0, axis=1)[order], y[order])


@id3.cases("identical rows have different labels")
def contradictions(rng: Generator) -> Cases:
    yield table("a No", "a Yes", "a Yes")
    yield table("a c Yes", "a c No", "a c No", "b c Yes", "b d Yes", "b d Yes")
    for shape in ((2, 2), (3, 2)):
        X, y = random_table(rng, shape, rows=4, classes=2)
        yield np.vstack([X, X[:1], X[:1]]), np.append(y, [1 - y[0]] * 2)


def grow(
    X: np.ndarray, y: np.ndarray, choose: Any = best_feature, vote: Any = majority_label
) -> Any:
    """ID3 with its two decisions left open."""
    if len(set(y)) == 1:
        return y[0]
    if (j := choose(X, y)) is None:
        return vote(y)
    masks = {value: X[:, j] == value for value in X[:, j]}
    return ask(j, {v: grow(X[mask], y[mask], choose, vote) for v, mask in masks.items()}, vote(y))


@id3.mistake(
    """Your tree stops when the best gain is 0. It should go on while the labels are mixed and
    there is a candidate, because the next question may gain a lot.""",
    section="When to stop",
)
def stops_at_zero_gain(X: np.ndarray, y: np.ndarray) -> Any:
    return grow(X, y, gives_up_at_zero_gain)


@id3.mistake("""Your tree has a leaf wherever it should ask about column 0. Python counts 0 as
    false, so test for `None` explicitly.""")
def column_zero_as_none(X: np.ndarray, y: np.ndarray) -> Any:
    return grow(X, y, lambda X, y: best_feature(X, y) or None)


@id3.mistake(
    """Your tree ranks the features once, on the whole table. The gains must be computed again at
    each node, on the rows that reach it.""",
    section="One level down",
)
def ranked_once(X: np.ndarray, y: np.ndarray) -> Any:
    gains = [information_gain(column, y) for column in X.T]
    return grow(X, y, lambda X, _: max(candidates_of(X), key=gains.__getitem__, default=None))


@id3.mistake(
    """Your tree uses the majority of the whole table at every node. Each node should use the
    majority of its own rows.""",
    section="Values that a node has never seen",
)
def majority_of_the_table(X: np.ndarray, y: np.ndarray) -> Any:
    return grow(X, y, vote=lambda _: majority_label(y))


@id3.mistake("""Your subtrees number their columns as if the used ones had been deleted. Keep every
    column, so that `"feature"` always means a column of the original table.""")
def columns_deleted(X: np.ndarray, y: np.ndarray) -> Any:
    if len(set(y)) == 1 or (j := best_feature(X, y)) is None:
        return majority_label(y)
    rest, column = np.delete(X, j, axis=1), X[:, j]
    branches = {v: columns_deleted(rest[column == v], y[column == v]) for v in column}
    return ask(j, branches, majority_label(y))


@id3.mistake("""Your tree asks about a column that has one value in those rows, which makes a node
    with a single branch. An unused column is a candidate only if it still varies.""")
def any_unused_column(X: np.ndarray, y: np.ndarray, used: tuple[int, ...] = ()) -> Any:
    unused = [j for j in range(X.shape[1]) if j not in used]
    if len(set(y)) == 1 or not unused:
        return majority_label(y)
    j = max(unused, key=lambda j: information_gain(X[:, j], y))
    masks = {value: X[:, j] == value for value in X[:, j]}
    branches = {v: any_unused_column(X[mask], y[mask], (*used, j)) for v, mask in masks.items()}
    return ask(j, branches, majority_label(y))


@id3.right
def with_other_tie_breaks(X: np.ndarray, y: np.ndarray) -> Any:
    return grow(X, y, last_winner, lambda labels: Counter(labels[::-1]).most_common(1)[0][0])


@id3.right
def with_a_stack(X: np.ndarray, y: np.ndarray) -> Any:
    top: dict[Any, Any] = {}
    waiting = [(top, "root", np.arange(len(y)))]
    while waiting:
        parent, key, rows = waiting.pop()
        parent[key] = majority_label(y[rows])
        if len(set(y[rows])) > 1 and (j := least_entropy_left(X[rows], y[rows])) is not None:
            parent[key] = ask(j, {}, parent[key])
            waiting += [
                (parent[key]["branches"], v, rows[X[rows, j] == v]) for v in set(X[rows, j])
            ]
    return top["root"]


# tree_to_rules


@chapter.exercise(
    points=2,
    section="A tree as rules",
    example=(ask(0, {"sun": "Yes", "rain": ask(1, {"calm": "Yes", "windy": "No"}, "No")}, "Yes"),),
    hint="""
    A leaf is one rule with no conditions. For a question, get the rules of each subtree, and add
    one condition to each of them. Every rule needs a dictionary of its own.
    """,
    explanation="""
    Each subtree returns its own rules, and the node adds the answer that leads there. Building a
    new dictionary each time keeps one rule's conditions from leaking into another's.
    """,
)
def tree_to_rules(tree: Any) -> list[tuple[dict[int, Any], Any]]:
    """Return a list of rules, one for each leaf.

    A rule is a pair `(conditions, label)`. `conditions` is a dictionary from column number to
    value, with an entry for each question on the path from the root to that leaf.

    - `tree` is a tree such as `id3` returns. Its questions are all categorical, and no path asks
      about a column twice.
    - The rules may be in any order. Defaults make no rules.
    - A tree that is a single leaf gives `[({}, label)]`.
    """
    if not isinstance(tree, dict):
        return [({}, tree)]
    return [
        ({tree["feature"]: value, **conditions}, label)
        for value, subtree in tree["branches"].items()
        for conditions, label in tree_to_rules(subtree)
    ]


@tree_to_rules.accept
def in_any_order(tree: Any) -> AnyOrder:
    return AnyOrder(tree_to_rules(tree))


@tree_to_rules.cases("the tree has at most one question")
def stumps(rng: Generator) -> Cases:
    yield from ("Yes", 0, ask(0, {"a": "No", "b": "Yes"}, "No"))
    for columns, labels in ((NAMED, ANSWERS), (CODED, DIGITS)) * 2:
        yield random_tree(rng, 1, columns, labels)


@tree_to_rules.cases("the tree has several questions")
def deeper_trees(rng: Generator) -> Cases:
    yield ask(0, {"a": ask(1, {"c": 0, "d": 1}, 0), "b": 1}, 1)
    for depth in (2, 2, 3, 3):
        yield random_tree(rng, depth, NAMED, ANSWERS)
        yield random_tree(rng, depth, CODED, DIGITS)


@tree_to_rules.mistake("""All your rules end up with the same conditions, because they share one
    dictionary that keeps changing. Give each branch a copy of its own.""")
def one_shared_dictionary(tree: Any) -> Any:
    rules = tree_to_rules(tree)
    shared = {j: value for conditions, _ in rules for j, value in conditions.items()}
    return [(shared, label) for _, label in rules]


@tree_to_rules.mistake("""Conditions from one branch turn up in the rules of the next. Give each
    branch its own copy of the conditions, or remove a condition when you come back up.""")
def conditions_leak(tree: Any) -> Any:
    so_far: dict[int, Any] = {}
    return [(so_far := so_far | conditions, label) for conditions, label in tree_to_rules(tree)]


@tree_to_rules.mistake("""Your rules keep only the last question on each path. A rule needs every
    answer from the root down.""")
def last_condition_only(tree: Any) -> Any:
    return [(dict(list(path.items())[-1:]), label) for path, label in tree_to_rules(tree)]


@tree_to_rules.mistake("""You return the rule for the first leaf only. Collect the rules of every
    branch, and check that `return` comes after the loop.""")
def first_leaf_only(tree: Any) -> Any:
    return tree_to_rules(tree)[:1]


@tree_to_rules.mistake("""Your rules are in lists within lists. Each subtree returns a list of
    rules, so add its items to yours with `extend`. `append` adds the whole list as one item.""")
def lists_nested(tree: Any, path: tuple[Any, ...] = ()) -> Any:
    if not isinstance(tree, dict):
        return [(dict(path), tree)]
    return [lists_nested(sub, (*path, (tree["feature"], v))) for v, sub in tree["branches"].items()]


@tree_to_rules.right
def passing_the_path_down(tree: Any, path: tuple[Any, ...] = ()) -> Any:
    if isinstance(tree, dict):
        for value, subtree in tree["branches"].items():
            yield from passing_the_path_down(subtree, (*path, (tree["feature"], value)))
    else:
        yield dict(path), tree


@tree_to_rules.right
def breadth_first(tree: Any) -> Any:
    found: list[Any] = [[{}, tree]]
    for path, node in found:
        if isinstance(node, dict):
            found += [[path | {node["feature"]: v}, sub] for v, sub in node["branches"].items()]
    return [rule for rule in found if not isinstance(rule[1], dict)]


@chapter.finale
def learn_about_wine() -> None:
    """Here are 178 wines of three kinds, with four measurements each cut into low and high.

    Your ID3 learns from two thirds of them. Each bar is one of its rules, and shows how that rule
    fares on the wines that were held back. Which rules would you trust?
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_wine

    wine = load_wine()
    names, data = ["alcohol", "flavanoids", "colour", "proline"], wine.data[:, [0, 6, 9, 12]]
    X, y = np.where(data > np.median(data, axis=0), "high", "low"), wine.target
    test, train = np.split(np.random.default_rng(0).permutation(len(y)), [len(y) // 3])
    tree = id3(X[train], y[train])
    hits = np.array(list(predict_tree(tree, X[test]))) == y[test]

    _, ax = plt.subplots(figsize=(9, 4), layout="constrained")
    for conditions, label in tree_to_rules(tree):
        covered = np.all([X[test, j] == value for j, value in conditions.items()], axis=0)
        text = ", ".join(f"{value} {names[j]}" for j, value in conditions.items())
        text, right = f"{text} → kind {label}", np.sum(covered & hits)
        ax.barh(text, right, color="#0072B2")
        ax.barh(text, np.sum(covered & ~hits), left=right, color="#E69F00", hatch="//")
    ax.set(xlabel="Held-back wines", title=f"Test accuracy {hits.mean():.0%}")
    ax.legend(["Right", "Wrong"], loc="center right")
    plt.show()
