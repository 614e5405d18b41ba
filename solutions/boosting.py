"""AdaBoost from its parts, and gradient boosting for squared loss."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.author import Between, Cases, Chapter, OneOf, Use

chapter = Chapter(
    "boosting",
    number=13.5,
    title="Boosting",
    lesson="chapters/boosting.html",
    optional=True,
    intro="""
    You will write the two parts of AdaBoost, build them into a model with `fit` and `predict`, and
    race it against scikit-learn's. The last exercise boosts a regression, and stands alone.
    """,
)

Stump = dict[str, Any]
Table = tuple[np.ndarray, np.ndarray, np.ndarray]
POINTS = np.column_stack([np.arange(1, 11), [3, 8, 1, 4, 6, 5, 9, 7, 2, 10]]).astype(float)
LABELS = np.array([-1, 1, 1, -1, 1, 1, 1, -1, -1, -1])
TREES = ["sklearn.tree.DecisionTreeClassifier", "sklearn.tree.DecisionTreeRegressor"]
# A case's best choice leads by this much, so that rounding cannot change it.
CLEAR_LEAD = 1e-3


def random_weights(rng: Generator, n: int) -> np.ndarray:
    """Positive hundredths that add up to 1."""
    return (1 + rng.multinomial(100 - n, rng.dirichlet(np.ones(n)))) / 100


# reweight


@chapter.exercise(
    points=2,
    section="Reweighting",
    example=(np.array([0.1, 0.1, 0.2, 0.6]), np.array([True, True, False, False])),
    hint="""
    `weights[wrong]` picks out the weights of the mistakes. What must you divide them by, so that
    they add up to a half? `np.where` can choose a divisor for each row.
    """,
    explanation="""
    The mistakes hold `error` and the others hold `1 - error`. Dividing each group by twice its
    total leaves it with a half, so the result already adds up to 1. Division makes a new array,
    and the caller's weights stay as they were.
    """,
)
def reweight(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """Return AdaBoost's weights for the next round.

    Scale the weights of the mistakes by one factor, and the other weights by another, so that each
    group holds half of the total.

    - `weights` is a 1-D array of positive numbers that add up to 1.
    - `wrong` is a Boolean array of the same length, true where the last stump was wrong. The
      weighted error is above 0 and below 1/2.
    - Return a new array of weights, in the same order, that add up to 1.
    """
    error = np.sum(weights[wrong])
    return weights / np.where(wrong, 2 * error, 2 * (1 - error))


@reweight.cases("the weights start out equal")
def first_round(rng: Generator) -> Cases:
    yield np.full(4, 0.25), np.array([True, False, False, False])
    for n in (5, 8, 10, 20):
        yield np.full(n, 1 / n), rng.permutation(n) < rng.integers(1, n // 2)


@reweight.cases("the weights start out unequal")
def later_round(rng: Generator) -> Cases:
    yield np.array([0.2, 0.8]), np.array([True, False])
    for n, mistakes in ((3, 1), (4, 2), (5, 3), (8, 3), (12, 7)):
        while True:
            weights, wrong = random_weights(rng, n), rng.permutation(n) < mistakes
            if weights[wrong].sum() < 0.45 and np.ptp(weights[~wrong]) > 0:
                break
        yield weights, wrong


def say_of(error: float) -> float:
    return np.log((1 - error) / error) / 2


def tilted(weights: np.ndarray, wrong: np.ndarray, up: float, down: float) -> np.ndarray:
    new = weights * np.exp(np.where(wrong, up, -down))
    return new / new.sum()


@reweight.mistake("""Your results match an error found by counting the mistakes. After the first
    round the rows are not equal: the error is the total weight of the mistakes.""")
def error_by_counting(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return weights / np.where(wrong, 2 * wrong.mean(), 2 * (1 - wrong.mean()))


@reweight.mistake("""Your weights add up to 1, but match an error found by counting the mistakes.
    The error is the total weight of the mistakes.""")
def error_by_counting_then_scaled(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return tilted(weights, wrong, say_of(wrong.mean()), say_of(wrong.mean()))


NOT_SCALED = "Your weights are in the right proportions, but they do not add up to 1."


@reweight.mistake(NOT_SCALED)
def exponentials_not_scaled(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return weights * np.exp(np.where(wrong, 1, -1) * say_of(weights @ wrong))


@reweight.mistake(NOT_SCALED)
def odds_not_scaled(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return weights * np.where(wrong, 1 / (weights @ wrong) - 1, 1)


@reweight.mistake("Your mistakes get lighter. They should grow, until they hold half the weight.")
def mistakes_shrink(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return tilted(weights, wrong, -say_of(weights @ wrong), -say_of(weights @ wrong))


@reweight.mistake("""Your mistakes grow, but end with less than half of the weight. If you raise
    them by the exponential of the say, you must also lower the other rows by it.""")
def only_half_a_step(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return tilted(weights, wrong, say_of(weights @ wrong), 0)


@reweight.mistake("""Your mistakes end with more than half of the weight. Your results match a say
    that lacks its factor of 1/2.""")
def a_double_step(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return tilted(weights, wrong, 2 * say_of(weights @ wrong), 2 * say_of(weights @ wrong))


@reweight.mistake("""You share each half equally among its rows, which forgets the earlier rounds.
    Within a group, a row that was twice as heavy as another should stay so.""")
def halves_shared_equally(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return 0.5 / np.where(wrong, wrong.sum(), (~wrong).sum())


@reweight.right
def by_exponentials(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    return tilted(weights, wrong, say_of(weights @ wrong), say_of(weights @ wrong))


@reweight.right
def shrinking_the_right_rows(weights: np.ndarray, wrong: np.ndarray) -> list[float]:
    rows = list(zip(weights, wrong, strict=True))
    error = sum(w for w, missed in rows if missed)
    new = [w if missed else w * error / (1 - error + 1e-10) for w, missed in rows]
    return [w / sum(new) for w in new]


# weighted_stump


@chapter.exercise(
    points=3,
    section="Reweighting",
    example=(POINTS, LABELS, np.array([4, 1, 1, 4, 1, 1, 1, 1, 1, 1]) / 16),
    forbid=TREES,
    hint="""
    Loop over the columns, and over the midpoints of each column's `np.unique` values. For a mask
    `side`, its weight is `weights[side].sum()`, and that of its positive rows is
    `weights[side & (y == 1)].sum()`. Keep the best split so far.
    """,
    explanation="""
    This is CART's search with every count replaced by a sum of weights. A side's impurity times
    its weight simplifies to `2 * plus * minus / (plus + minus)`. The factor of 2 is the same for
    every split, so we leave it out.
    """,
    equivalent={
        "if impurity <= lowest:": "Any tied split is right.",
        "stump[name] = 1 if plus >= minus else -1": "Either tied label is right.",
        "stump, impurity = ({'feature': feature, 'threshold': threshold}, 1.0)": (
            "Every split gains the same amount."
        ),
        "for name, side in [('left', column < threshold), ('right', column > threshold)]:": (
            "No value lies on a midpoint."
        ),
        "for name, side in [('left', column <= threshold), ('right', column >= threshold)]:": (
            "No value lies on a midpoint."
        ),
    },
)
def weighted_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    r"""Return the stump that CART grows on weighted rows.

    In each column, try the midpoint of each gap between neighbouring distinct values. Rows with
    `x <= threshold` go left. Choose the split with the lowest

    $$W_\text{left}\, G_\text{left} + W_\text{right}\, G_\text{right}.$$

    Here $W$ is the total weight of a side, and $G = 2p(1 - p)$ is its Gini impurity, where $p$ is
    the share of that side's weight that has label +1.

    - `X` is a 2-D array of numbers, with at least one column that is not constant. `y` holds +1 or
      -1 for each row. `weights` holds a positive number for each row, and they add up to 1.
    - Return a dict with the keys `"feature"` (a column index), `"threshold"`, `"left"` and
      `"right"`. Each leaf is the label with more weight on its side, so the two may be the same.
    - If splits or labels tie, return any of them. Any threshold that splits the rows in the same
      way is also right.
    """
    best, lowest = {}, np.inf
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        for threshold in (values[:-1] + values[1:]) / 2:
            stump, impurity = {"feature": feature, "threshold": threshold}, 0.0
            for name, side in [("left", column <= threshold), ("right", column > threshold)]:
                plus, minus = np.sum(weights[side & (y == 1)]), np.sum(weights[side & (y == -1)])
                impurity += plus * minus / (plus + minus)
                stump[name] = 1 if plus > minus else -1
            if impurity < lowest:
                best, lowest = stump, impurity
    return best


def splits(X: np.ndarray) -> Iterator[tuple[int, float, float, np.ndarray]]:
    """Each split's column, the two ends of its gap, and the rows that go left."""
    for j, column in enumerate(X.T):
        for low, high in pairwise(np.unique(column).tolist()):
            yield j, low, high, column <= low


def gini_left(y: np.ndarray, weights: np.ndarray, left: np.ndarray) -> float:
    return sum(w.sum() - (w @ y) ** 2 / w.sum() for w in (weights * left, weights * ~left)) / 2


def error_left(y: np.ndarray, weights: np.ndarray, left: np.ndarray) -> float:
    return sum(w.sum() - abs(w @ y) for w in (weights * left, weights * ~left)) / 2


def stump_by(cost: Callable, X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    """Ties go to the first split and to +1, however the processor rounds."""
    j, low, high, left = min(splits(X), key=lambda split: round(cost(y, weights, split[3]), 9))
    leaves = [1 if (weights * side) @ y > -1e-9 else -1 for side in (left, ~left)]
    return {"feature": j, "threshold": (low + high) / 2, "left": leaves[0], "right": leaves[1]}


@weighted_stump.accept
def any_best_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> OneOf:
    def heavier(side: np.ndarray) -> OneOf:
        return OneOf([label for label in (1, -1) if label * (weights * side) @ y > -1e-9])

    lowest = min(gini_left(y, weights, left) for *_, left in splits(X))
    return OneOf(
        [
            {"feature": j, "threshold": Between(low, high)}
            | {"left": heavier(left), "right": heavier(~left)}
            for j, low, high, left in splits(X)
            if gini_left(y, weights, left) < lowest + 1e-6
        ]
    )


def is_clear(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> bool:
    """Whether one split is plainly the best, and each of its leaves has a plain majority."""
    scored = [(gini_left(y, weights, left), left) for *_, left in splits(X)]
    if len(scored) < 2:
        return False
    (best, left), (second, _), *_ = sorted(scored, key=lambda pair: pair[0])
    leads = [second - best, *(abs((weights * side) @ y) for side in (left, ~left))]
    return min(leads) > CLEAR_LEAD


def random_table(rng: Generator, n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    return rng.integers(-2, 8, (n, d)) / 2, rng.choice([-1, 1], n)


def table_that_fools(wrong: Callable, rng: Generator, n: int, d: int) -> Table:
    while True:
        table = *random_table(rng, n, d), random_weights(rng, n)
        if is_clear(*table) and wrong(*table) != stump_by(gini_left, *table):
            return table


@weighted_stump.mistake("""Your stumps match those for equal weights. Add up weights wherever CART
    counts rows.""")
def weights_ignored(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    return stump_by(gini_left, X, y, np.ones(len(y)))


@weighted_stump.mistake("""Your splits are right, but each leaf takes the label with more rows. It
    should take the label with more weight.""")
def leaves_by_count(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    return stump_by(lambda y, _, left: gini_left(y, weights, left), X, y, np.ones(len(y)))


@weighted_stump.mistake("""Your splits have the lowest weighted error. That would serve for
    boosting, but this exercise follows CART, which chooses by weighted Gini impurity.""")
def by_weighted_error(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    return stump_by(error_left, X, y, weights)


def with_sides_counted(size: Callable, X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    def cost(y: np.ndarray, w: np.ndarray, left: np.ndarray) -> float:
        return sum(size(s) * (1 - np.average(y[s], weights=w[s]) ** 2) for s in (left, ~left))

    return stump_by(cost, X, y, weights)


@weighted_stump.mistake("""Your splits match multiplying each side's impurity by its share of the
    rows. A side counts in proportion to its total weight.""")
def sides_by_count(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    return with_sides_counted(np.mean, X, y, weights)


@weighted_stump.mistake("""Your splits match a plain sum or average of the two impurities. Multiply
    each by the total weight of its side.""")
def sides_alike(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    return with_sides_counted(lambda _: 1, X, y, weights)


@weighted_stump.mistake("""Your two leaves always differ. Label each by its own heavier class, even
    if that is the same class on both sides.""")
def leaves_always_differ(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    stump = stump_by(gini_left, X, y, weights)
    return stump | {"right": -stump["left"]}


@weighted_stump.cases("the weights are equal")
def equal_weights(rng: Generator) -> Cases:
    yield np.array([[1.0], [2]]), np.array([-1, 1]), np.full(2, 0.5)
    yield np.array([[5.0, 3], [5, 1], [5, 4], [5, 2]]), np.array([-1, 1, -1, 1]), np.full(4, 0.25)
    for n, d in ((5, 2), (8, 2), (10, 3)):
        while not is_clear(*(table := (*random_table(rng, n, d), np.full(n, 1 / n)))):
            pass
        yield table


@weighted_stump.cases("the weights decide which split is best")
def weights_move_the_split(rng: Generator) -> Cases:
    for wrong in (weights_ignored, by_weighted_error, sides_by_count, sides_alike):
        yield table_that_fools(wrong, rng, 5, 1)
        yield table_that_fools(wrong, rng, 9, 3)


@weighted_stump.cases("a leaf's heavier class has fewer rows, or both leaves agree")
def weights_move_a_leaf(rng: Generator) -> Cases:
    yield np.array([[1.0], [1], [1], [2]]), np.array([1, -1, -1, -1]), np.array([6, 1, 1, 2]) / 10
    for wrong in (leaves_by_count, leaves_always_differ):
        yield table_that_fools(wrong, rng, 6, 1)
        yield table_that_fools(wrong, rng, 8, 2)


@weighted_stump.right
def from_the_mean_label(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    return stump_by(gini_left, X, y, weights)


@weighted_stump.right
def last_best_at_a_value(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    j, low, _, left = max(reversed(list(splits(X))), key=lambda s: -gini_left(y, weights, s[3]))
    leaves = [max((-1, 1), key=lambda k: weights[s & (y == k)].sum()) for s in (left, ~left)]
    return {"feature": j, "threshold": low, "left": leaves[0], "right": leaves[1]}


# AdaBoost


def stump_votes(stump: Stump, X: np.ndarray) -> np.ndarray:
    goes_left = X[:, stump["feature"]] <= stump["threshold"]
    return np.where(goes_left, int(stump["left"]), int(stump["right"]))


@chapter.exercise(
    points=3,
    section="A weighted vote",
    example=Use(3).fit(POINTS, LABELS).says.predict(np.array([[2.0, 3], [4, 9], [5, 1]])),
    forbid=["sklearn.ensemble.AdaBoostClassifier", *TREES],
    hint="""
    Both methods need a stump's votes on every row of a table, so write a small function for that
    first, with `np.where`. In `fit`, start two empty lists on `self`, for the stumps and their
    says. The weights are needed only inside `fit`.
    """,
    explanation="""
    The model is just its stumps and their says. The weights are scaffolding, and go when `fit`
    returns. The lists are made in `fit`, and not in `__init__`, so that a second fit starts
    afresh. Cross-validation that reused an old stump would be scoring rows that it had seen.
    """,
    equivalent={
        "goes_left = X[:, stump['feature']] < stump['threshold']": (
            "No case lies on a threshold, since any in the gap is right."
        )
    },
)
class AdaBoost:
    r"""Boost stumps for a given number of `rounds`, which is at least 1.

    Call your own `weighted_stump` and `reweight`. A stump with weighted error $\varepsilon$ has
    the say

    $$\alpha = \tfrac12 \ln \frac{1 - \varepsilon}{\varepsilon}.$$

    You may assume that every error is above 0 and below 1/2, that no stumps tie, and that no score
    is exactly 0.
    """

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds

    def fit(self, X: np.ndarray, y: np.ndarray) -> "AdaBoost":
        """Learn from the 2-D array `X` and the labels `y`, each +1 or -1, and return `self`.

        Start from equal weights, and forget any earlier fit. Keep the says, in order, in a list
        or array called `self.says`.
        """
        self.stumps, self.says = [], []
        weights = np.full(len(y), 1 / len(y))
        for _ in range(self.rounds):
            stump = weighted_stump(X, y, weights)
            wrong = stump_votes(stump, X) != y
            error = np.sum(weights[wrong])
            self.stumps.append(stump)
            self.says.append(np.log((1 - error) / error) / 2)
            weights = reweight(weights, wrong)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return +1 or -1 for each row of `X`: the sign of the sum of each say times its vote."""
        votes = np.array([stump_votes(stump, X) for stump in self.stumps])
        return np.sign(np.array(self.says) @ votes).astype(int)


# Type checkers do not see that a decorator has turned a class into an exercise.
estimator = chapter.exercises[-1]


def run_rounds(X: np.ndarray, y: np.ndarray, rounds: int, slip: str = "") -> Iterator[tuple]:
    """Each round's weights, stump and say, which are right unless `slip` names a mistake."""
    weights = equal = np.full(len(y), 1 / len(y))
    for _ in range(rounds):
        stump = stump_by(gini_left, X, y, weights)
        wrong = stump_votes(stump, X) != y
        yield weights, stump, say_of((equal if slip == "counts" else weights) @ wrong)
        if slip != "never reweights":
            weights = by_exponentials(equal if slip == "from equal" else weights, wrong)


def boosting_task(rng: Generator, n: int, d: int, rounds: int) -> Table:
    """A table with no ties in any round, and new rows of both classes.

    With an even number of stumps, some new rows split them evenly, so that the says decide.
    """
    while True:
        X, y = random_table(rng, n, d)
        # Values seen in training get the same vote wherever a threshold lies in its gap.
        new = np.column_stack([rng.choice(column, 8) for column in X.T])
        if not is_clear(X, y, np.full(n, 1 / n)):
            continue
        says, votes = [], []
        with np.errstate(divide="ignore"):
            for weights, stump, say in run_rounds(X, y, rounds):
                if not (0.05 < say < 3 and is_clear(X, y, weights)):
                    break
                says.append(say)
                votes.append(stump_votes(stump, new))
            else:
                score, heads = np.array(says) @ votes, np.sum(votes, axis=0)
                telling = score if rounds % 2 else score[heads == 0]
                if len(set(np.sign(telling))) == 2 and np.abs(score).min() > 0.01:
                    return X, y, new


@estimator.cases("there is one round")
def one_round(rng: Generator) -> Cases:
    X = np.array([[1.0], [2], [3], [4], [5]])
    yield Use(1).fit(X, np.array([1, 1, -1, -1, 1])).says.predict(X)
    for n, d in ((6, 2), (9, 3)):
        X, y, new = boosting_task(rng, n, d, 1)
        yield Use(1).fit(X, y).says.predict(new)


@estimator.cases("there are several rounds")
def several_rounds(rng: Generator) -> Cases:
    for n, d, rounds in ((6, 2, 2), (8, 2, 3), (9, 2, 2), (10, 2, 5)):
        X, y, new = boosting_task(rng, n, d, rounds)
        yield Use(rounds).fit(X, y).says.predict(new)


@estimator.cases("the same model is fitted twice")
def fitted_twice(rng: Generator) -> Cases:
    for n, rounds in ((6, 2), (8, 3)):
        *first, _ = boosting_task(rng, n, 2, rounds)
        X, y, new = boosting_task(rng, n + 1, 2, rounds)
        yield Use(rounds).fit(*first).fit(X, y).says.predict(new)


@estimator.right
class FromRounds(AdaBoost):
    slip = ""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Any:
        _, self.stumps, self.says = map(
            list, zip(*run_rounds(X, y, self.rounds, self.slip), strict=True)
        )


@estimator.right
class RowByRow(AdaBoost):
    def predict(self, X: np.ndarray) -> Any:
        def score(x: np.ndarray) -> float:
            votes = [
                s["right" if x[s["feature"]] > s["threshold"] else "left"] for s in self.stumps
            ]
            return math.fsum(say * vote for say, vote in zip(self.says, votes, strict=True))

        return [1.0 if score(x) >= 0 else -1.0 for x in X]


@estimator.mistake("""Every round finds the same stump, because your weights never change.
    `reweight` returns new weights: keep them for the next round.""")
class NeverReweights(FromRounds):
    slip = "never reweights"


@estimator.mistake("""Your says match errors found by counting the mistakes. A stump's error is the
    total weight of its mistakes, under the weights that it was trained on.""")
class CountsMistakes(FromRounds):
    slip = "counts"


@estimator.mistake("""Your says go astray from the third round, and match reweighting the equal
    weights each time. Each round starts from the weights of the round before.""")
class ForgetsEarlierRounds(FromRounds):
    slip = "from equal"


@estimator.mistake("Your says are twice too large. The formula has 1/2 in front of the logarithm.")
class NoHalf(AdaBoost):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Any:
        self.says = [2 * say for say in super().fit(X, y).says]


@estimator.mistake("Your says match logarithms to base 2. This formula uses the natural logarithm.")
class InBits(AdaBoost):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Any:
        self.says = [say / math.log(2) for say in super().fit(X, y).says]


@estimator.mistake("""Your second fit keeps the stumps of the first. Empty the lists at the start of
    `fit`, and not only in `__init__`.""")
class KeepsOldStumps(AdaBoost):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Any:
        stumps, says = getattr(self, "stumps", []), getattr(self, "says", [])
        super().fit(X, y)
        self.stumps, self.says = stumps + self.stumps, says + self.says


@estimator.mistake(
    "Your predictions match a plain majority. Multiply each vote by its stump's say."
)
class PlainMajority(AdaBoost):
    def predict(self, X: np.ndarray) -> Any:
        return np.sign(sum(stump_votes(stump, X) for stump in self.stumps))


@estimator.mistake("`predict` returns the scores. It should return their signs, +1 or -1.")
class Scores(AdaBoost):
    def predict(self, X: np.ndarray) -> Any:
        return np.array(self.says) @ [stump_votes(stump, X) for stump in self.stumps]


# boost_residuals


@chapter.exercise(
    points=2,
    section="Fitting the residuals",
    example=(np.array([1.0, 2, 3, 4]), np.array([2.0, 4, 10, 16]), 2, 1.0),
    forbid=["sklearn.ensemble.GradientBoostingRegressor", *TREES],
    hint="""
    Keep one array of predictions. For a mask `left`, a stump's output on every row is
    `np.where(left, r[left].mean(), r[~left].mean())`. Try `x <= t` for each distinct value `t` but
    the largest, and keep the output that is closest to the residuals `r`.
    """,
    explanation="""
    The residuals are worked out afresh in each round, from the predictions so far. The rate
    scales each stump, but not the starting mean. To predict at new inputs, we would also keep
    each stump's threshold and its two means.
    """,
    equivalent={
        "left = x > value": "The two sides are treated alike.",
        "misfits = [np.mean((residuals - output) ** 2) for output in outputs]": (
            "Every misfit is divided by the same number."
        ),
    },
)
def boost_residuals(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    """Return the predictions of gradient-boosted stumps on their own training rows.

    Start by predicting the mean of `y` for every row. In each round, fit a stump to the residuals,
    and add `rate` times its output to the predictions. A stump cuts `x` between two neighbouring
    distinct values, and outputs the mean residual on each side. Take the cut whose output has the
    least total squared distance from the residuals.

    - `x` and `y` are 1-D arrays of floats, of the same length. `x` is in any order, may have
      repeats, and has at least two distinct values.
    - `rounds` is 0 or more, and `rate` is above 0 and at most 1. You may assume that no cuts tie.
    - Return an array with one prediction for each row, in the order of the rows.
    """
    predictions = np.full(len(y), np.mean(y))
    for _ in range(rounds):
        residuals = y - predictions
        outputs = []
        for value in np.unique(x)[:-1]:
            left = x <= value
            below, above = float(np.mean(residuals[left])), float(np.mean(residuals[~left]))
            outputs.append(np.where(left, below, above))
        misfits = [np.sum((residuals - output) ** 2) for output in outputs]
        predictions = predictions + rate * outputs[np.argmin(misfits)]
    return predictions


def ranked_steps(x: np.ndarray, labels: np.ndarray, cost: Callable = np.sum) -> list[tuple]:
    """Each cut's cost and output, best first. `cost` takes the squared errors of one side."""
    steps = []
    for *_, left in splits(x[:, None]):
        output = np.where(left, labels[left].mean(), labels[~left].mean())
        steps.append((sum(cost((labels - output)[s] ** 2) for s in (left, ~left)), output))
    return sorted(steps, key=lambda step: step[0])


def regression_task(rng: Generator, n: int, rounds: int, rate: float) -> tuple:
    """Rows with no tie in any round. From six rows up, it matters how the sides are weighted."""
    while True:
        x, y = rng.integers(1, 9, n).astype(float), rng.integers(1, 20, n).astype(float)
        if len(set(x)) < 3:
            continue
        fit, leads = np.full(n, y.mean()), []
        for _ in range(rounds):
            (best, output), (second, _), *_ = ranked_steps(x, y - fit)
            fit = fit + rate * output
            leads.append(second - best)
        task = x, y, rounds, rate
        if min(leads) > CLEAR_LEAD and (n < 6 or not np.allclose(fit, variances_added(*task))):
            return task


@boost_residuals.cases("the rate is 1")
def full_rate(rng: Generator) -> Cases:
    yield np.array([1.0, 2]), np.array([1.0, 5]), 1, 1.0
    yield np.array([1.0, 2, 3]), np.array([1.0, 2, 6]), 0, 1.0
    for n, rounds in ((4, 1), (5, 2), (9, 4)):
        yield regression_task(rng, n, rounds, 1.0)


@boost_residuals.cases("the rate is below 1")
def small_rate(rng: Generator) -> Cases:
    yield np.array([1.0, 2]), np.array([1.0, 5]), 1, 0.5
    for n, rounds, rate in ((4, 2, 0.5), (7, 3, 0.25), (12, 8, 0.3)):
        yield regression_task(rng, n, rounds, rate)


def boosted(
    x: np.ndarray, start: float, rounds: int, rate: float, aim: Callable, cost: Callable = np.sum
) -> np.ndarray:
    """`aim` turns the predictions so far into the labels of the next stump."""
    fit = np.full(len(x), start)
    for _ in range(rounds):
        fit = fit + rate * ranked_steps(x, aim(fit), cost)[0][1]
    return fit


@boost_residuals.mistake("Your results match starting from 0. Start from the mean of the labels.")
def from_zero(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return boosted(x, 0.0, rounds, rate, lambda fit: y - fit)


@boost_residuals.mistake("Your results match a rate of 1. Multiply each stump's output by `rate`.")
def rate_ignored(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return boosted(x, y.mean(), rounds, 1, lambda fit: y - fit)


@boost_residuals.mistake("""You add the same stump in every round. Work out the residuals again
    each time that the predictions change.""")
def stale_residuals(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return boosted(x, y.mean(), rounds, rate, lambda _: y - y.mean())


@boost_residuals.mistake("""Your predictions move away from the labels. A residual is the label less
    the prediction, and the stump is added.""")
def uphill(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return boosted(x, y.mean(), rounds, rate, lambda fit: fit - y)


@boost_residuals.mistake("""Your results match taking the whole of each stump from the residuals,
    while the predictions get only `rate` times it. The residuals must follow the predictions.""")
def rate_only_at_the_end(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return y.mean() + rate * (rate_ignored(x, y, rounds, rate) - y.mean())


@boost_residuals.mistake("""Your cuts match adding the two sides' variances, which lets one row
    count as much as all the rest. Add up the squared errors of the rows.""")
def variances_added(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return boosted(x, y.mean(), rounds, rate, lambda fit: y - fit, np.mean)


@boost_residuals.right
def side_by_side(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    return boosted(x, y.mean(), rounds, rate, lambda fit: y - fit)


@boost_residuals.right
def shrinking_residuals(x: np.ndarray, y: np.ndarray, rounds: int, rate: float) -> np.ndarray:
    r = y - y.mean()
    for _ in range(rounds):
        masks = [x < value for value in sorted(set(x))[1:]]
        left = max(masks, key=lambda m: r[m].sum() ** 2 / m.sum() + r[~m].sum() ** 2 / (~m).sum())
        for side in (left, ~left):
            r[side] -= rate * r[side].mean()
    return y - r


@chapter.finale
def race_scikit_learn() -> None:
    """Is your AdaBoost the real thing?

    Both models learn to tell odd digits from even ones, on the lesson's 300 images. scikit-learn's
    says are twice ours, so we halve them. Do the dots sit on the line? Why do the later stumps
    tend to get less say?
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.model_selection import train_test_split

    images, digits = load_digits(return_X_y=True)
    X, X_test, y, y_test = train_test_split(
        images, np.where(digits % 2 == 1, 1, -1), train_size=300, random_state=0
    )
    yours = AdaBoost(20)
    yours.fit(X, y)
    theirs = AdaBoostClassifier(n_estimators=20, random_state=0).fit(X, y)
    for name, model in [("Yours", yours), ("scikit-learn", theirs)]:
        print(f"{name}: test error {np.mean(model.predict(X_test) != y_test):.3f}")

    _, ax = plt.subplots(figsize=(6, 3), layout="constrained")
    ax.plot(range(1, 21), theirs.estimator_weights_ / 2, label="scikit-learn")
    ax.plot(range(1, 21), yours.says, "o", label="Yours")
    ax.set(xlabel="Round", ylabel="Say", xticks=[1, 5, 10, 15, 20])
    ax.legend()
    plt.show()
