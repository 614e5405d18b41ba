"""Problems on Gini impurity and thresholds, to work by hand."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import bits, number_dropping_hints, shares_of, shuffled, tfrac
from ._sheet_tree_pictures import Node, drawn

chapter = Chapter(
    "gini_cart_problems",
    title="Gini impurity and CART",
    number=10,
    lesson="chapters/gini_cart.html",
    optional=True,
    intro="""
    Measure impurity, turn a tree into boxes, and find a threshold, all with pencil and calculator.
    Keep at least three decimals as you go. The data is made up.
    """,
)
PLAIN = "You took a plain average of the two branches. Weight each by its share of the rows."
ADDED = "You added the two impurities. Weight each by its share of the rows first."
Split = Sequence[Sequence[int]]


def _gini(counts: Sequence[int]) -> float:
    return 1 - sum(count**2 for count in counts) / sum(counts) ** 2


def _impurity(split: Split) -> float:
    """Summed exactly, so that splits which tie on paper tie here."""
    mixed = sum(Fraction(2 * yes * no, yes + no) for yes, no in split)
    return float(mixed / sum(map(sum, split)))


def _impurity_sum(split: Split) -> str:
    rows = sum(map(sum, split))
    terms = [rf"{tfrac(sum(side), rows)} \times {round(_gini(side), 4):g}" for side in split]
    return f"{' + '.join(terms)} = {_impurity(split):.4f}"


def _unweighted(split: Split) -> float:
    return round(_gini(split[0]) + _gini(split[1]), 10)


@chapter.problem(points=2, section="Gini impurity", redraw=True)
def gini_of_a_crate(rng: Generator) -> Problem:
    """How mixed is the crate?"""
    classes, total = whole(rng, 3, 5), pick(rng, [10, 20, 25])
    fruit = ["Apples", "Pears", "Plums", "Figs", "Limes"][:classes]
    counts = shares_of(rng, total, classes)
    gini, ceiling = _gini(counts), 1 - 1 / classes
    agree = "That is the chance that two draws agree. Impurity is the chance that they differ."
    error = "That is the error rate of the majority label. Gini impurity uses every class's share."
    entropy = "That is the entropy. Gini impurity squares the shares, and needs no logarithm."
    two = "One half is the ceiling for two classes only. More classes can be more mixed."
    one = "Two draws can always agree by chance, so the impurity never reaches 1."
    return Problem(
        f"""
        A node holds a crate of {total} pieces of fruit, and the label is the kind of fruit.

        {table(fruit, [counts])}

        What is the node's Gini `impurity`? What is the `ceiling` on the Gini impurity of any
        node, of any size, with these {classes} classes?
        """,
        answer={
            "impurity": number_dropping_hints(
                gini,
                0.005,
                {agree: 1 - gini, error: 1 - max(counts) / total, entropy: bits(counts)},
            ),
            "ceiling": number_dropping_hints(
                ceiling, 0.005, {two: 0.5, one: 1, agree: 1 / classes}
            ),
        },
        solution=f"""
        Draw a piece, put it back, and draw again. The chance of getting a given kind twice is its
        share squared, so the draws agree with probability

        ${" + ".join(f"{count / total:g}^2" for count in counts)} = {1 - gini:.4f}$.

        The impurity is the chance that they disagree: $G = 1 - {1 - gini:.4f} = {gini:.4f}$.

        Equal shares are the most mixed. Then the second draw matches the first one time in
        {classes}, so the ceiling is $1 - {tfrac(1, classes)} = {ceiling:.4f}$.
        """,
    )


@chapter.problem(points=2, section="CART", redraw=True)
def area_of_the_boxes(rng: Generator) -> Problem:
    """From a tree to its boxes."""
    first, second = shuffled(rng, ["x", "y"])
    cut, low, high = whole(rng, 2, 8), *shuffled(rng, range(2, 9))[:2]
    labels = [*shuffled(rng, ["Wet", "Dry"]), *shuffled(rng, ["Wet", "Dry"])]

    def ask(feature: str, threshold: int, left: Node, right: Node) -> Node:
        return Node(f"{feature} ≤ {threshold}?", {"yes": left, "no": right})

    leaves = list(map(Node, labels))
    tree = ask(first, cut, ask(second, low, *leaves[:2]), ask(second, high, *leaves[2:]))
    boxes = [(0, cut, 0, low), (0, cut, low, 10), (cut, 10, 0, high), (cut, 10, high, 10)]
    wet = [box for box, label in zip(boxes, labels, strict=True) if label == "Wet"]
    area = sum((b - a) * (d - c) for a, b, c, d in wet)
    point = {first: cut, second: pick(rng, range(min(low, high), max(low, high) + 1))}
    label, other = labels[point[second] > low], labels[point[second] <= low]
    working = "\n".join(
        f"- ${first}$ from {a} to {b}, and ${second}$ from {c} to {d}." for a, b, c, d in wet
    )
    products = " + ".join(rf"{b - a} \times {d - c}" for a, b, c, d in wet)
    edge = "Follow the path again. A value that equals the threshold answers yes, and goes left."
    dry = "That is the area where the tree says Dry."
    return Problem(
        f"""
        A square field has coordinates $x$ and $y$, each running from 0 to 10 metres. This tree
        predicts where the ground is wet.

        {drawn(tree)}

        What `label` does it give the point with $x = {point["x"]}$ and $y = {point["y"]}$? Over
        what `area` of the field, in square metres, does it say Wet?
        """,
        answer={
            "label": Choice(["Wet", "Dry"], label, {other: edge}),
            "area": number_dropping_hints(area, None, {dry: 100 - area}),
        },
        solution=rf"""
        The point lies on the root's threshold. The question is "at most {cut}?", so it goes left.
        Its ${second}$ is {point[second]}, which is {"above" if point[second] > low else "at most"}
        {low}, so it reaches a leaf that says {label}.

        The root cuts the field into two strips, and each lower question cuts only its own strip.
        That makes four boxes, one for each leaf. These two are Wet:

        {working}

        Their area is ${products} = {area}$.
        """,
    )


@chapter.problem(points=3, section="Why not count mistakes?", redraw=True)
def gini_against_error_rate(rng: Generator) -> Problem | None:
    """Two ways to judge a question."""
    yes = whole(rng, 6, 14)
    names = ["Age", "Income"]
    lefts = [(whole(rng, 0, yes), whole(rng, 0, 20 - yes)) for _ in names]
    if not all(4 <= sum(left) <= 16 for left in lefts):
        return None
    splits = [[(a, b), (yes - a, 20 - yes - b)] for a, b in lefts]
    scores = [_impurity(split) for split in splits]
    wrong = [sum(map(min, split)) for split in splits]
    best, tied = scores.index(min(scores)), wrong[0] == wrong[1]
    if abs(scores[0] - scores[1]) < 0.02 or (not tied and whole(rng, 0, 3)):
        return None
    options = [*names, "They tie"]
    questions = ["Age ≤ 40?", "Income ≤ 30?"]
    rows = [
        [question, *(f"{a} Yes, {b} No" for a, b in split)]
        for question, split in zip(questions, splits, strict=True)
    ]
    working = "\n".join(
        f"- {name}: ${_impurity_sum(split)}$." for name, split in zip(names, splits, strict=True)
    )
    higher = "Split impurity is the impurity that remains, so the lower one wins."
    mix = "Gini impurity prefers that one. Now count only the rows outside each branch's majority."
    drop = "That is the drop in impurity. The split impurity is what remains."
    moral = (
        "The error rate cannot tell them apart. Gini impurity also sees how pure the branches are."
        if tied
        else f"So {names[wrong.index(min(wrong))]} makes fewer."
    )
    return Problem(
        f"""
        A node holds 20 customers, of whom {yes} bought a ticket (Yes) and {20 - yes} did not
        (No). Here are two questions that it could ask.

        {table(["Question", "Left branch", "Right branch"], rows)}

        Which question is better by `gini` impurity, and what is that question's split
        `impurity`? Which makes fewer `mistakes` on these rows, if each branch gives a majority
        label?
        """,
        answer={
            "gini": Choice(options, names[best], {names[1 - best]: higher}),
            "impurity": number_dropping_hints(
                scores[best],
                0.005,
                {
                    PLAIN: _unweighted(splits[best]) / 2,
                    ADDED: _unweighted(splits[best]),
                    drop: _gini([yes, 20 - yes]) - scores[best],
                },
            ),
            "mistakes": Choice(
                options,
                options[2 if tied else wrong.index(min(wrong))],
                {names[best]: mix} if wrong[best] >= wrong[1 - best] else {},
            ),
        },
        solution=f"""
        A branch in which Yes has the share $p$ has impurity $2p(1 - p)$. Weight the left and the
        right branch by their rows:

        {working}

        {names[best]} leaves less impurity, so CART prefers it.

        A branch's mistakes are its smaller count. Age makes
        ${" + ".join(str(min(side)) for side in splits[0])} = {wrong[0]}$, and Income makes
        ${" + ".join(str(min(side)) for side in splits[1])} = {wrong[1]}$. {moral}
        """,
    )


@chapter.problem(points=3, section="The best threshold", redraw=True)
def threshold_by_gini(rng: Generator) -> Problem | None:
    """Find the threshold."""
    values = sorted(shuffled(rng, range(20, 62, 2))[: whole(rng, 5, 6)])
    minutes = values + shuffled(rng, values)[: 7 - len(values)]
    rows = shuffled(rng, [(value, pick(rng, ["Yes", "No"])) for value in minutes])

    def counts(low: int, high: int) -> list[int]:
        return [sum(low < x <= high and y == label for x, y in rows) for label in ("Yes", "No")]

    cuts = [(a + b) // 2 for a, b in pairwise(values)]
    splits = {t: [counts(0, t), counts(t, 100)] for t in cuts}
    scores = {t: _impurity(split) for t, split in splits.items()}
    best, second, *_ = sorted(cuts, key=scores.__getitem__)
    if scores[best] == 0 or scores[second] - scores[best] < 0.015:
        return None
    steps = [[t, *(f"{a}, {b}" for a, b in splits[t]), f"{scores[t]:.3f}"] for t in cuts]
    repeats = "Equal values cannot be parted. Count only the gaps between distinct values."
    per_value = "That is the number of distinct values. A threshold lies in a gap between two."
    edge = "That makes the right split, but it is a value from the table. Take the gap's midpoint."
    slips = {edge: values[cuts.index(best)]}
    if (shaved := min(cuts, key=lambda t: _unweighted(splits[t]))) != best:
        slips["That cut looks best by a plain average. Weight each branch by its rows."] = shaved
    return Problem(
        f"""
        A baker notes how long seven loaves were left to rise, and whether each turned out well.

        {table(["Minutes", "Good"], rows)}

        CART asks "is Minutes at most $t$?", and tries the midpoints between neighbouring distinct
        values. How many `candidates` are there? Which `threshold` has the lowest split impurity
        by Gini, and what is that `impurity`?
        """,
        answer={
            "candidates": number_dropping_hints(
                len(cuts), None, {repeats: 6, per_value: len(values)}
            ),
            "threshold": number_dropping_hints(best, None, slips),
            "impurity": number_dropping_hints(
                scores[best],
                0.005,
                {PLAIN: _unweighted(splits[best]) / 2, ADDED: _unweighted(splits[best])},
            ),
        },
        solution=rf"""
        Sort first. The distinct values are {listed(values)}, with {len(cuts)} gaps between them.
        Slide the threshold from gap to gap, and count the labels on each side. A side in which Yes
        has the share $p$ has impurity $2p(1 - p)$.

        {table(["$t$", "Left: Yes, No", "Right: Yes, No", "Split impurity"], steps)}

        The scores can dip more than once, so try them all. The lowest is at $t = {best}$, where
        weighting each side by its rows gives

        $G_\text{{split}} = {_impurity_sum(splits[best])}$.
        """,
    )


chapter.plot(
    "plot_of_gini_and_error_rate",
    points=3,
    title="Why the bend matters",
    section="Why not count mistakes?",
    prompt="""
    For two classes, plot the Gini impurity and the error rate against $p$, the share of Yes, from
    0 to 1. Label the axes and the curves.

    A node with $p = 0.25$ is split into two equal branches, with $p = 0.05$ and $p = 0.45$. On each
    curve, join the two branches with a straight line, and mark the score after the split. Give the
    plot a title that says which measure sees progress.
    """,
    rubric={
        "An arch for Gini and a tent for the error rate, both labelled, peak at (0.5, 0.5)": 1,
        "Both lines are drawn, with marks at p = 0.25: at 0.295 for Gini and 0.25 for the error": 1,
        "The title says that Gini impurity falls and the error rate does not": 1,
    },
    answer="""
    The line under the arch passes through 0.295, below the parent's 0.375. The line on the tent
    lies along the tent itself, so the error rate stays at 0.25.

    ```python
    import matplotlib.pyplot as plt
    import numpy as np

    p, branches = np.linspace(0, 1, 101), np.array([0.05, 0.45])
    measures = {
        "Gini impurity": lambda p: 2 * p * (1 - p),
        "Error rate": lambda p: np.minimum(p, 1 - p),
    }
    for name, score in measures.items():
        plt.plot(p, score(p), label=name)
        plt.plot(branches, score(branches), "k.--")
        plt.plot(0.25, score(branches).mean(), "ko")
    plt.xlabel("Share of Yes, p")
    plt.ylabel("Score")
    plt.title("The split lowers Gini impurity, but not the error rate")
    plt.legend()
    ```
    """,
)
