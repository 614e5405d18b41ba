"""A made-up private homework, with a question of every kind."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd

from autograder.author import Chapter, Choice, Number, Problem, Use, picture, table

chapter = Chapter("week3", title="Week 3", data=["weights.csv"])
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30"/></svg>'


def bits(p):
    return -(p * np.log2(p) + (1 - p) * np.log2(1 - p))


@chapter.problem(points=2, redraw=True)
def coin(rng):
    """The entropy of a coin."""
    p = rng.integers(1, 500) / 1000
    return Problem(
        f"A coin shows heads with probability {p}. What is its entropy, in bits?",
        answer=Number(bits(p), within=0.005, mistakes={bits(p) * np.log(2): "That is in nats."}),
        solution=rf"Weigh each surprise: $-{p} \log_2 {p} - \dots \approx {bits(p):.4f}$.",
    )


@chapter.problem(points=1)
def purest(rng):
    names = list(rng.permutation(["Left leaf", "Middle leaf", "Right leaf"]))
    return Problem(
        f"""
        The {names[0]} holds one class, and the others hold two. Which is purest?

        {picture(DOT, "A black dot")}
        """,
        answer=Choice(sorted(names), right=names[0], mistakes={names[1]: "That one is mixed."}),
        solution="Nothing is purer than a single class.",
    )


@chapter.problem(points=2, redraw=True)
def screening(rng):
    hits, misses, alarms = rng.integers(11, 90, 3)
    recall = hits / (hits + misses)
    return Problem(
        f"""
        A test gave these counts.

        {table(["Hits", "Misses", "False alarms"], [[hits, misses, alarms]])}
        """,
        answer={
            "recall": Number(recall, 0.005, {hits / (hits + alarms): "That is the precision."}),
            "ill": Number(hits + misses),
        },
        solution=f"There are {hits + misses} ill, and ${hits}/{hits + misses} = {recall:.4f}$.",
    )


@chapter.exercise(points=3, example=(4.0,))
def heavier_than(limit):
    """Count the rows of `weights.csv` whose `kg` is above `limit`."""
    rows = csv.DictReader(Path("weights.csv").read_text().splitlines())
    return sum(float(row["kg"]) > limit for row in rows)


@heavier_than.cases("the limit is among the weights")
def limits(rng):
    for limit in rng.uniform(2, 7, 6):
        yield float(limit)


BIRDS = pd.DataFrame({"species": ["Gentoo", "Adelie", "Gentoo"], "kg": [5.0, 3.5, 6.0]})


@chapter.exercise(points=2, example=(BIRDS,))
def summary(birds):
    """Return the mean weight and the number of birds of each species.

    `birds` is a DataFrame with the columns `species` and `kg`. A weight may be missing, and that
    bird still counts. Return a DataFrame with a row for each species, and the columns `mean_kg`
    and `n`.
    """
    return birds.groupby("species")["kg"].agg(mean_kg="mean", n="size")


def flock(rng, n):
    species = rng.choice(["Adelie", "Chinstrap", "Gentoo"], n)
    return pd.DataFrame({"species": species, "kg": rng.uniform(3, 6, n).round(1)})


@summary.cases("every bird has a weight")
def weighed(rng):
    for n in (2, 4, 12):
        yield flock(rng, n)


@summary.cases("a weight is missing")
def unweighed(rng):
    for n in (3, 12):
        birds = flock(rng, n)
        birds.loc[0, "kg"] = np.nan
        yield birds


@summary.mistake("`count` leaves out a bird with no weight.")
def counts_weights(birds):
    return birds.groupby("species")["kg"].agg(mean_kg="mean", n="count")


@summary.mistake("Those are medians.")
def medians(birds):
    return birds.groupby("species")["kg"].agg(mean_kg="median", n="size")


@summary.mistake("Those are totals.")
def totals(birds):
    return birds.groupby("species")["kg"].agg(mean_kg="sum", n="size")


@summary.right
def as_columns(birds):
    return birds.groupby("species", sort=False)["kg"].agg(n="size", mean_kg="mean").reset_index()


@summary.right
def from_two_series(birds):
    means = {name: group["kg"].mean() for name, group in birds.groupby("species")}
    return pd.DataFrame({"n": birds["species"].value_counts(), "mean_kg": means})


@chapter.exercise(
    points=4,
    example=Use(2).fit(np.array([0.0, 1.0, 5.0]), np.array([2.0, 4.0, 9.0])).predict([0.2]).size,
)
class Neighbours:
    """Predict the mean target of the `k` nearest training points on a line."""

    def __init__(self, k):
        self.k = k

    def fit(self, x, y):
        """Remember the points `x` and targets `y`, and put their number in `size`."""
        self.x, self.y, self.size = x, y, len(x)
        return self

    def predict(self, points):
        """Return a prediction for each point. No two distances tie."""
        return np.array([self.y[np.argsort(np.abs(self.x - p))[: self.k]].mean() for p in points])


def sample(rng, n):
    return rng.uniform(0, 9, n), rng.integers(0, 9, n).astype(float)


@Neighbours.cases("it is fitted once")
def once(rng):
    for k, n in ((1, 2), (2, 4), (3, 9), (4, 9)):
        yield Use(k).fit(*sample(rng, n)).predict(rng.uniform(0, 9, 3))


@Neighbours.cases("it is fitted twice")
def twice(rng):
    for n in (4, 8):
        yield Use(3).fit(*sample(rng, 5)).size.fit(*sample(rng, n)).size.predict([1.0, 7.0])


@Neighbours.mistake("Only the nearest point has a say. Use `k` of them.")
class IgnoresK(Neighbours):
    def __init__(self, k):
        super().__init__(1)


@Neighbours.mistake("Those are totals. Divide by `k`.")
class Totals(Neighbours):
    def predict(self, points):
        return super().predict(points) * self.k


@Neighbours.mistake("A second `fit` should forget the first.")
class NeverForgets(Neighbours):
    x = y = ()

    def fit(self, x, y):
        return super().fit(np.append(self.x, x), np.append(self.y, y))


@Neighbours.right
class WithPairs:
    def __init__(self, count):
        self.count = count

    def fit(self, x, y):
        self.pairs = list(zip(x, y, strict=True))

    @property
    def size(self):
        return len(self.pairs)

    def predict(self, points):
        ranked = (sorted(self.pairs, key=lambda pair, p=p: abs(pair[0] - p)) for p in points)
        return [sum(y for _, y in pairs[: self.count]) / self.count for pairs in ranked]


@Neighbours.right
class AllAtOnce(Neighbours):
    def predict(self, points):
        distances = np.abs(np.subtract.outer(points, self.x))
        return self.y[distances.argsort(axis=1)[:, : self.k]].mean(axis=1)


chapter.written(
    "why_k",
    points=3,
    prompt="Why does a larger `k` give a smoother fit?",
    rubric={"It averages more points": 2, "An example": 1},
    answer="Each prediction averages more targets, so the noise in one counts for less.",
)
chapter.plot("error_curve", points=2, prompt="Plot the test error against `k`.")
