"""The bootstrap, the majority vote and the out-of-bag error."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, OneOf, RandomIndices, Seed

from ._labels import commonest, words
from .decision_trees import majority_label

chapter = Chapter(
    "forests",
    number=13,
    title="Bagging and random forests",
    lesson="chapters/forests.html",
    intro="""
    You will write the three parts that turn single trees into a forest: the bags, the vote and
    the out-of-bag error. Then you will grow a forest that reads handwritten digits.
    """,
)


# bootstrap_indices


@chapter.exercise(
    points=2,
    section="Many training sets from one",
    example=(6, Seed(0)),
    repeats=300,
    forbid=["sklearn.utils.resample"],
    hint="""
    Each draw is one roll of a die with `n` faces, numbered from 0. Look at the `size` argument of
    `rng.integers`, and check whether its upper limit is included.
    """,
    explanation="""
    `rng.integers` draws each number independently of the others, which is just what "with
    replacement" means. Returning row numbers lets us pick the same rows from `X` and from `y`.
    """,
)
def bootstrap_indices(n: int, rng: Generator) -> np.ndarray:
    """Return the row numbers of one bootstrap sample from a table of `n` rows.

    - `n` is an integer of at least 1, and the rows are numbered 0 to `n - 1`.
    - `rng` is a NumPy `Generator`. Draw from it, so that each call gives a new sample.
    - Return a 1-D array of `n` integers, in any order, drawn uniformly and with replacement.
      Your numbers need not match those of the example.
    """
    return rng.integers(n, size=n)


@bootstrap_indices.cases("the table has a few rows")
def few_rows(rng: Generator) -> Cases:
    for n in (1, 4, 6, 7, 10):
        yield n, Seed(int(rng.integers(2**31)), must_draw=True)


@bootstrap_indices.accept
def any_fair_sample(n: int, rng: Generator) -> RandomIndices:
    return RandomIndices(n, n, replace=True, thorough=True)


@bootstrap_indices.mistake("""Your samples never repeat a row, so each is the whole table in another
    order, and every tree would be the same. Draw with replacement.""")
def without_replacement(n: int, rng: Generator) -> np.ndarray:
    return rng.permutation(n)


@bootstrap_indices.mistake("""One row can never be drawn. Check both ends of your range: the rows
    start at 0, and `rng.integers` already leaves out its upper limit.""")
def last_row_left_out(n: int, rng: Generator) -> np.ndarray:
    return rng.integers(n - 1, size=n)


@bootstrap_indices.mistake("""Your samples hold numbers that are not rows of the table. With `n`
    rows, the first is number 0 and the last is number `n - 1`.""")
def counted_from_one(n: int, rng: Generator) -> np.ndarray:
    return rng.integers(n, size=n) + 1


@bootstrap_indices.mistake("""Your samples have the wrong length. A bootstrap sample makes exactly
    `n` draws and keeps the repeats. Only the number of different rows comes to about 63%.""")
def repeats_removed(n: int, rng: Generator) -> np.ndarray:
    return np.unique(rng.integers(n, size=n))


@bootstrap_indices.mistake("""Your function gives the same sample on every call, so every tree would
    be the same. Draw from the `rng` that you are given, and set no seed inside the function.""")
def seeded_inside(n: int, rng: Generator) -> np.ndarray:
    return np.random.default_rng(42).integers(n, size=n)


@bootstrap_indices.right
def one_choice_at_a_time(n: int, rng: Generator) -> list[int]:
    return sorted(rng.choice(n) for _ in range(n))


@bootstrap_indices.right
def from_counts(n: int, rng: Generator) -> np.ndarray:
    return np.repeat(np.arange(n), rng.multinomial(n, np.full(n, 1 / n)))


# majority_vote


@chapter.exercise(
    points=3,
    section="Voting",
    example=(np.array([[0, 1, 2, 2], [0, 1, 0, 1], [1, 1, 2, 1]]),),
    hint="""
    All the votes on one example stand in one column. A `for` loop over a 2-D array visits its
    rows, so what would a loop over `predictions.T` visit?
    """,
    explanation="""
    Each column is a small set of labels, and its winner is what `majority_label` finds. Labels
    are only counted, never added up, so strings and any number of classes need no extra care.
    """,
)
def majority_vote(predictions: np.ndarray) -> np.ndarray:
    """Return the label that gets the most votes, for each example.

    - `predictions` is a 2-D array of integers or strings, with a row for each tree and a column
      for each example: `predictions[b, i]` is what tree `b` says about example `i`. There is at
      least one of each, and there may be any number of classes.
    - Return a 1-D array with one label for each example. The winner needs the most votes, which
      may be fewer than half. If several labels tie for the most, any of them is right.

    Your `majority_label` can count the votes on one example.
    """
    return np.array([majority_label(votes) for votes in predictions.T])


def clear_votes(rng: Generator, trees: int, examples: int, classes: int) -> np.ndarray:
    """Random votes with a single winner in each column."""
    votes = rng.integers(classes, size=(trees, examples))
    for column in votes.T:
        while len(commonest(column)) > 1:
            column[:] = rng.integers(classes, size=trees)
    return votes


@majority_vote.cases("there are two classes, 0 and 1")
def two_classes(rng: Generator) -> Cases:
    yield np.array([[0, 1], [1, 0], [1, 0]])
    for trees, examples in ((1, 4), (3, 1), (3, 3), (5, 4), (4, 7), (9, 6)):
        yield clear_votes(rng, trees, examples, 2)


@majority_vote.cases("there are more classes, or the labels are strings")
def more_classes(rng: Generator) -> Cases:
    yield np.array([[0], [1], [2], [4], [4]])
    for trees, examples, classes in ((3, 4, 3), (5, 3, 3), (7, 5, 4), (9, 8, 5)):
        names = rng.choice(20, classes, replace=False)
        yield names[clear_votes(rng, trees, examples, classes)]
    for trees, examples, classes in ((3, 2, 2), (5, 4, 3), (6, 5, 4)):
        yield words(rng, classes)[clear_votes(rng, trees, examples, classes)]


@majority_vote.cases("some votes are tied")
def tied(rng: Generator) -> Cases:
    yield np.array([[0, 1, 3], [2, 1, 1]])
    for trees, examples in ((2, 4), (4, 3), (6, 5)):
        votes = clear_votes(rng, trees, examples, 4)
        votes[:, rng.integers(examples)] = np.tile(rng.choice(4, 2, replace=False), trees // 2)
        yield votes


@majority_vote.accept
def any_tied_label(predictions: np.ndarray) -> list[OneOf] | np.ndarray:
    winners = [commonest(votes) for votes in predictions.T]
    has_tie = any(len(labels) > 1 for labels in winners)
    return [OneOf(labels) for labels in winners] if has_tie else np.ravel(winners)


@majority_vote.mistake("""Your results match one vote for each tree, taken along its row. We want
    one for each example, and the votes on an example stand in a column.""")
def along_the_rows(predictions: np.ndarray) -> np.ndarray:
    return majority_vote(predictions.T)


@majority_vote.mistake("""Your results match a rounded mean, which works only for the classes 0 and
    1. Labels are names: a vote for 0 and a vote for 2 are no support for 1. Count them.""")
def rounded_mean(predictions: np.ndarray) -> np.ndarray:
    return predictions.mean(axis=0).round()


@majority_vote.mistake("""Your function can only answer 0 or 1. There may be any number of classes,
    with any names, so count the votes for each label that occurs.""")
def zero_or_one(predictions: np.ndarray) -> np.ndarray:
    return (predictions.mean(axis=0) > 0.5).astype(int)


@majority_vote.inherits(
    majority_label,
    *("position_of_class", "count_of_class", "largest_label", "rarest_label"),
    *("looked_up_in_the_rows", "integers_only"),
)
def column_by_column(wrong: Callable, predictions: np.ndarray) -> list:
    return [wrong(votes) for votes in predictions.T]


@majority_vote.mistake("""Your results match a tally that is not cleared between examples. Each
    column's count should start from nothing.""")
def tally_not_cleared(predictions: np.ndarray) -> np.ndarray:
    columns = range(1, predictions.shape[1] + 1)
    return np.array([Counter(predictions.T[:i].ravel()).most_common(1)[0][0] for i in columns])


@majority_vote.right
def first_seen_wins_ties(predictions: np.ndarray) -> list:
    return [Counter(votes).most_common(1)[0][0] for votes in zip(*predictions, strict=True)]


@majority_vote.right
def largest_wins_ties(predictions: np.ndarray) -> np.ndarray:
    classes = np.unique(predictions)[::-1]
    return classes[(predictions[:, :, None] == classes).sum(axis=0).argmax(axis=1)]


# out_of_bag_error

LESSON_FOREST = (
    np.array([[1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 0, 0], [1, 0, 1, 0]]),
    np.array([[0, 0, 1, 3], [1, 2, 3, 3], [0, 3, 3, 3], [1, 1, 2, 3]]),
    np.array([1, 0, 1, 0]),
)


@chapter.exercise(
    points=5,
    section="A validation set for free",
    example=LESSON_FOREST,
    hint="""
    Take one row `i` at a time. Which rows of `bags` do not contain `i`? Those trees are its
    voters, and your `majority_label` can count their votes. Keep track of how many rows you judge.
    """,
    explanation="""
    `bags != row` marks every draw that missed the row, and a tree may vote when all of its draws
    did. Each row has its own jury, so we vote first and count mistakes afterwards. A row with no
    jury never enters the list, which keeps it out of both the numerator and the denominator.
    """,
)
def out_of_bag_error(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    """Return the share of rows that are misjudged by the trees that did not train on them.

    There are `B` trees and `n` training rows. Each row is given the label with the most votes
    among the trees whose bags do not hold it. You may break a tie in any way.

    - `predictions` is an integer array of shape `(B, n)`: `predictions[b, i]` is the class that
      tree `b` predicts for row `i`. There may be any number of classes.
    - `bags` is an integer array of shape `(B, n)`: `bags[b]` lists the row numbers that tree `b`
      was trained on, as `bootstrap_indices` returns them.
    - `labels` is an integer array with the `n` true classes.
    - A row that is in every bag has no voters. Leave it out altogether, so that it counts as
      neither right nor wrong. At least one row has a voter.
    - Return one number from 0 to 1: the wrong rows, divided by the rows that have voters.

    The example is the table from the lesson, with rows A to D as 0 to 3, and Yes as 1.
    """
    wrong = []
    for row, label in enumerate(labels):
        voters = (bags != row).all(axis=1)
        if voters.any():
            wrong.append(majority_label(predictions[voters, row]) != label)
    return float(np.mean(wrong))


def left_out(bags: np.ndarray) -> np.ndarray:
    """Whether each tree's bag lacks each row."""
    return np.array([~np.isin(np.arange(len(bag)), bag) for bag in bags])


def random_forest(rng: Generator, trees: int, n: int, classes: int, all_judged: bool) -> tuple:
    """Trees that repeat their training labels, and guess the rest without ever tying."""
    while True:
        bags, labels = rng.integers(n, size=(trees, n)), rng.integers(classes, size=n)
        unseen = left_out(bags)
        judged = np.flatnonzero(unseen.any(axis=0))
        if len(judged) < 3 or (len(judged) == n) != all_judged:
            continue
        predictions = np.tile(labels, (trees, 1))
        for row in judged:
            voters = unseen[:, row]
            predictions[voters, row] = clear_votes(rng, voters.sum(), 1, classes)[:, 0]
        wrong = sum(commonest(predictions[unseen[:, i], i]) != [labels[i]] for i in judged)
        # These three values could not tell the known mistakes apart.
        if wrong / len(judged) not in (0, 0.5, 1):
            return predictions, bags, labels


@out_of_bag_error.cases("there are two classes, and every row has a voter")
def all_rows_judged(rng: Generator) -> Cases:
    bags, labels = np.array([[0, 0], [1, 1]]), np.array([0, 1])
    yield np.array([[0, 0], [1, 1]]), bags, labels
    yield np.array([[0, 1], [0, 1]]), bags, labels
    for trees, n in ((4, 3), (5, 4), (7, 5), (9, 7), (12, 9)):
        yield random_forest(rng, trees, n, 2, all_judged=True)


@out_of_bag_error.cases("there are more than two classes")
def many_classes(rng: Generator) -> Cases:
    for trees, n, classes in ((6, 4, 3), (8, 5, 3), (10, 7, 4), (13, 9, 4), (15, 11, 5)):
        yield random_forest(rng, trees, n, classes, all_judged=True)


@out_of_bag_error.cases("some rows are in every bag")
def some_rows_unjudged(rng: Generator) -> Cases:
    yield LESSON_FOREST
    for trees, n in ((1, 7), (2, 5), (3, 6), (3, 9), (4, 12)):
        yield random_forest(rng, trees, n, 2, all_judged=False)


def count_wrong(predictions: np.ndarray, voters: np.ndarray, labels: np.ndarray) -> int:
    rows = np.flatnonzero(voters.any(axis=0))
    return sum(majority_label(predictions[voters[:, i], i]) != labels[i] for i in rows)


@out_of_bag_error.mistake("""Your results match the training error, in which trees vote on rows that
    they have memorized. A tree may vote on a row only if its bag does not hold that row.""")
def every_tree_votes(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    return float(np.mean(majority_vote(predictions) != labels))


@out_of_bag_error.mistake("""Your results are all 0, which is what the trees that trained on a row
    would say. The voters are the other trees: those whose bags do not hold the row.""")
def in_bag_trees_vote(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    return count_wrong(predictions, ~left_out(bags), labels) / len(labels)


@out_of_bag_error.mistake("""Your results count a row with no voters as right. Such a row was never
    judged, so divide only by the number of rows that have a voter.""")
def unjudged_as_right(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    return count_wrong(predictions, left_out(bags), labels) / len(labels)


@out_of_bag_error.mistake("""Your results count a row with no voters as wrong. Such a row was never
    judged, so leave it out of both the count of mistakes and the count of rows.""")
def unjudged_as_wrong(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    unjudged = np.mean(~left_out(bags).any(axis=0))
    return unjudged_as_right(predictions, bags, labels) + unjudged


@out_of_bag_error.mistake("""Your function looks for row `i` only at position `i` of a bag. A bag
    lists its rows in any order, so search the whole of it.""")
def one_position_searched(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    voters = bags != np.arange(len(labels))
    return count_wrong(predictions, voters, labels) / voters.any(axis=0).sum()


NO_VOTE = """Your results match the error of single trees on their out-of-bag rows. We want the
    forest's error: for each row, take the vote first, then compare its winner with the label."""


@out_of_bag_error.mistake(NO_VOTE)
def single_votes_pooled(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    return np.mean((predictions != labels)[left_out(bags)])


@out_of_bag_error.mistake(NO_VOTE)
def mean_over_trees(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    pairs = zip(predictions != labels, left_out(bags), strict=True)
    return np.mean([wrong[unseen].mean() for wrong, unseen in pairs if unseen.any()])


@out_of_bag_error.mistake("""Your results match the out-of-bag accuracy. The error is the share of
    the judged rows that come out wrong.""")
def accuracy_for_error(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    return 1 - out_of_bag_error(predictions, bags, labels)


@out_of_bag_error.mistake("""Your results match a rounded mean of the votes, which works only for
    the classes 0 and 1. Count the votes for each class.""")
def votes_averaged(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    voters = left_out(bags)
    rows = np.flatnonzero(voters.any(axis=0))
    return float(np.mean([round(predictions[voters[:, i], i].mean()) != labels[i] for i in rows]))


@out_of_bag_error.right
def tree_by_tree(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    ballots: dict[int, Counter] = {}
    for said, bag in zip(predictions, bags, strict=True):
        for row in set(range(len(labels))) - set(bag):
            ballots.setdefault(row, Counter())[said[row]] += 1
    return sum(c.most_common(1)[0][0] != labels[row] for row, c in ballots.items()) / len(ballots)


@out_of_bag_error.right
def with_a_tally(predictions: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    classes = np.unique(predictions)[::-1]
    tally = np.array([((predictions == k) & left_out(bags)).sum(axis=0) for k in classes])
    return 1 - np.mean((classes[tally.argmax(axis=0)] == labels)[tally.any(axis=0)])


@chapter.finale
def grow_a_forest() -> None:
    """Grow your own random forest.

    scikit-learn grows the single trees, on 500 handwritten digits. The bags, the vote and the
    out-of-bag error are yours. How many trees does it take before the out-of-bag error is a fair
    guide to the test error? Then set `max_features=None`, and see what plain bagging can do.
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits
    from sklearn.tree import DecisionTreeClassifier

    X, y = load_digits(return_X_y=True)
    rng = np.random.default_rng(0)
    train, test = np.split(rng.permutation(len(y)), [500])
    bags = np.array([bootstrap_indices(500, rng) for _ in range(128)], dtype=int)
    tree = DecisionTreeClassifier(max_features="sqrt", random_state=np.random.RandomState(0))
    said = np.array([tree.fit(X[train[bag]], y[train[bag]]).predict(X) for bag in bags])

    sizes = [1, 2, 4, 8, 16, 32, 64, 128]
    out_of_bag = [out_of_bag_error(said[:b, train], bags[:b], y[train]) for b in sizes]
    tested = [np.mean(majority_vote(said[:b, test]) != y[test]) for b in sizes]
    _, ax = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    ax.plot(sizes, out_of_bag, "D--", color="#009E73", label="Out-of-bag error")
    ax.plot(sizes, tested, "o-", color="#E69F00", label="Test error")
    ax.set(xscale="log", xlabel="Number of trees", ylabel="Error", ylim=(0, None))
    ax.set_xticks(sizes, [str(size) for size in sizes])
    ax.minorticks_off()
    ax.legend()
    plt.show()
