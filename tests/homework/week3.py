"""A made-up private homework, with a question of every kind."""

import csv
from pathlib import Path

import numpy as np

from autograder.author import Chapter, Choice, Number, Problem, picture, table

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
