"""Mistakes that are made alike in several chapters."""

from collections.abc import Callable, Sequence

import numpy as np

from autograder.author import Mistakes

from ._labels import shares

# An impurity is a formula in the shares of the classes, and these get the shares wrong.
Formula = Callable[[np.ndarray], float]
of_shares = Mistakes()

TWO_CLASSES = """Your function allows for only two classes. The sum needs a term for every class
    that occurs, however many there are."""


def coin(p: float) -> np.ndarray:
    return np.array([share for share in (p, 1 - p) if share > 0])


@of_shares.mistake(TWO_CLASSES)
def first_label_against_the_rest(formula: Formula, labels: np.ndarray) -> float:
    return formula(coin(float(np.mean(labels == labels[0]))))


@of_shares.mistake(TWO_CLASSES)
def smallest_label_against_the_rest(formula: Formula, labels: np.ndarray) -> float:
    return formula(coin(shares(labels)[0]))


@of_shares.mistake(TWO_CLASSES)
def first_two_classes(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares(labels)[:2])


ZERO_AND_ONE = """Your function assumes that there are only two classes, called 0 and 1. Labels
    can be any integers or strings, so find the classes from the data."""


@of_shares.mistake(ZERO_AND_ONE)
def counts_zeros_and_ones(formula: Formula, labels: np.ndarray) -> float:
    p = np.array([np.mean(labels == 0), np.mean(labels == 1)])
    return formula(p[p > 0])


@of_shares.mistake(ZERO_AND_ONE)
def ones_against_the_rest(formula: Formula, labels: np.ndarray) -> float:
    return formula(coin(float(np.mean(labels == 1))))


@of_shares.mistake(ZERO_AND_ONE)
def mean_as_share(formula: Formula, labels: np.ndarray) -> float:
    p = np.mean(labels)
    return 0 if p in (0, 1) else formula(np.array([p, 1 - p]))


@of_shares.mistake("""Your function works on integers but not on strings. `np.bincount` counts only
    integers; look for a way to count the distinct values of any array.""")
def integers_only(formula: Formula, labels: np.ndarray) -> float:
    counts = np.bincount(labels)
    return formula(counts[counts > 0] / len(labels))


ONE_TERM = """Your results match a single term of the sum. Check that each class adds to the total
    instead of overwriting it, and that `return` comes after the loop, not inside it."""


def shares_as_met(labels: np.ndarray) -> np.ndarray:
    return np.array([np.mean(labels == label) for label in dict.fromkeys(labels)])


@of_shares.mistake(ONE_TERM)
def returns_inside_loop(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares(labels)[:1])


@of_shares.mistake(ONE_TERM)
def total_overwritten(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares(labels)[-1:])


@of_shares.mistake(ONE_TERM)
def first_class_met(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares_as_met(labels)[:1])


@of_shares.mistake(ONE_TERM)
def last_class_met(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares_as_met(labels)[-1:])


@of_shares.mistake("""Your results match a formula that uses the counts of the classes. It needs
    their shares, which add up to 1.""")
def counts_for_shares(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares(labels) * len(labels))


@of_shares.mistake("""Your results match counts that are divided by the number of classes. A class's
    share is its count divided by the number of labels.""")
def over_number_of_classes(formula: Formula, labels: np.ndarray) -> float:
    return formula(shares(labels) * len(labels) / len(set(labels)))


@of_shares.mistake("""Your results count each class once for every label in it. Loop over the
    distinct classes, not over the whole column.""")
def one_term_a_label(formula: Formula, labels: np.ndarray) -> float:
    return formula(np.array([np.mean(labels == label) for label in labels]))


# A split's score is the weighted average of its branches' scores, and these average wrongly.
of_weighting = Mistakes()

WEIGHTED_TWICE = """Your results match branches that are weighted twice. Each branch's score is
    multiplied by its share of the rows once, and the shares already add up to 1."""
ONE_BRANCH = """Your results match a single branch. Check that each branch adds to the total
    instead of overwriting it, and that `return` comes after the loop, not inside it."""


@of_weighting.mistake("""Your results match an unweighted average of the branches. A branch holding
    3 of the 4 rows should count three times as much as one holding 1.""")
def unweighted(sizes: np.ndarray, scores: np.ndarray) -> float:
    return scores.mean()


@of_weighting.mistake("""Your results match an unweighted sum of the branches' scores. Each branch
    should count in proportion to its share of the rows.""")
def summed(sizes: np.ndarray, scores: np.ndarray) -> float:
    return scores.sum()


@of_weighting.mistake(WEIGHTED_TWICE)
def weighted_twice(sizes: np.ndarray, scores: np.ndarray) -> float:
    return float((sizes / sizes.sum()) ** 2 @ scores)


@of_weighting.mistake(WEIGHTED_TWICE)
def weighted_then_averaged(sizes: np.ndarray, scores: np.ndarray) -> float:
    return np.mean(sizes / sizes.sum() * scores)


@of_weighting.mistake(ONE_BRANCH)
def first_branch_only(sizes: np.ndarray, scores: np.ndarray) -> float:
    return sizes[0] / sizes.sum() * scores[0]


@of_weighting.mistake(ONE_BRANCH)
def last_branch_only(sizes: np.ndarray, scores: np.ndarray) -> float:
    return sizes[-1] / sizes.sum() * scores[-1]


@of_weighting.mistake("""Your results match a running total that is not reset between branches.
    Each branch's score should start again from zero.""")
def total_not_reset(sizes: np.ndarray, scores: np.ndarray) -> float:
    return float(sizes @ np.cumsum(scores) / sizes.sum())


@of_weighting.mistake("""Your results match branches that are weighted by their numbers of rows. The
    weights should be shares, which add up to 1.""")
def weighted_by_counts(sizes: np.ndarray, scores: np.ndarray) -> float:
    return float(sizes @ scores)


@of_weighting.mistake("""Your results count each branch once for every row in it. Loop over the
    distinct values of the feature, not over the whole column.""")
def one_term_a_row(sizes: np.ndarray, scores: np.ndarray) -> float:
    return float(sizes**2 @ scores / sizes.sum())


# A search keeps the candidate with the lowest cost, and these return the position of another.
of_searching = Mistakes()


@of_searching.mistake("""Your function always ends with the last candidate. Keep the best score so
    far along with its candidate, update both together, and return the candidate that you kept.""")
def last_candidate(costs: Sequence[float]) -> int:
    return len(costs) - 1


@of_searching.mistake("""Your results match the last candidate that beats the first one. When a
    candidate is better, remember its score as well, so that later ones have to beat that.""")
def best_score_not_updated(costs: Sequence[float]) -> int:
    return max((i for i, cost in enumerate(costs) if cost < costs[0]), default=0)
