"""Problems on regression trees, categories and importance, to work by hand."""

from collections.abc import Sequence
from statistics import fmean

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import number_dropping_hints, shuffled, tfrac

chapter = Chapter(
    "regression_trees_problems",
    title="Regression trees",
    number=12.5,
    lesson="chapters/regression_trees.html",
    optional=True,
    intro="""
    Score a split, group some categories, place a gap and shuffle a column, all with pencil and
    calculator. A variance here divides by $n$. The data is made up.
    """,
)


def _squares(labels: Sequence[float]) -> float:
    return round(sum((label - fmean(labels)) ** 2 for label in labels), 9)


def _around(rng: Generator, mean: int, count: int) -> list[int]:
    """Labels whose mean is this whole number."""
    offsets = [whole(rng, -3, 3) for _ in range(count - 1)]
    return [mean + offset for offset in [*offsets, -sum(offsets)]]


@chapter.problem(points=3, section="Variance reduction", redraw=True)
def stump_on_seedlings(rng: Generator) -> Problem:
    """One question, two means."""
    weeks, young = sorted(shuffled(rng, range(2, 16, 2))[:5]), whole(rng, 2, 3)
    low = whole(rng, 8, 14)
    high, late = low + whole(rng, 6, 15), pick(rng, [20, 25, 30])
    left, right = _around(rng, low, young), _around(rng, high, 5 - young)
    t, apart = (weeks[young - 1] + weeks[young]) // 2, high - low
    reduction, before = 6 / 25 * apart**2, _squares(left + right)
    stays = (_squares(left) + _squares(right)) / 5
    return Problem(
        f"""
        A gardener measures five seedlings.

        {table(["Age in weeks", *weeks], [["Height in cm", *left, *right]])}

        A regression tree asks only "is the age at most {t}?" What is the variance `reduction` of
        that question? What `height` does the tree predict at {late} weeks?
        """,
        answer={
            "reduction": number_dropping_hints(
                reduction,
                0.05,
                {
                    "That is the total saving. Divide by the number of rows.": 5 * reduction,
                    "That is the variance that stays. We want the part that goes.": stays,
                    "Multiply the squared distance by both sides' shares of the rows.": apart**2,
                },
            ),
            "height": number_dropping_hints(
                high,
                0.05,
                {
                    "That is the mean of all five. Follow the question to a leaf.": fmean(
                        left + right
                    )
                },
            ),
        },
        solution=rf"""
        The left leaf holds {listed(left)}, with mean {low}. The right one holds {listed(right)},
        with mean {high}. Multiply the two shares by the squared distance between the means:

        $\Delta = {tfrac(young, 5)} \times {tfrac(5 - young, 5)} \times {apart}^2 = {reduction:g}$.

        The long way agrees. The variance is {before / 5:g} before the question and {stays:g} after.

        At {late} weeks the answer is no, just as it was for the oldest seedling. The tree says
        {high} cm, and will say so at any later age.
        """,
    )


@chapter.problem(points=3, section="Categories", redraw=True)
def grouping_four_districts(rng: Generator) -> Problem | None:
    """The best question about a category."""
    names = ["Abbey", "Bridge", "Castle", "Docks"]
    rents = dict(zip(names, shuffled(rng, range(6, 21))[:4], strict=True))
    ranked = sorted(names, key=rents.__getitem__)

    def means(group: Sequence[str]) -> list[float]:
        return [fmean(rents[n] for n in names if (n in group) == side) for side in (True, False)]

    def reduction(group: Sequence[str]) -> float:
        inside, outside = means(group)
        return len(group) * (4 - len(group)) / 16 * (inside - outside) ** 2

    groups = [ranked[:k] for k in (1, 2, 3)]
    best, second, _ = sorted(groups, key=reduction, reverse=True)
    alphabetical = max(reduction(names[:k]) for k in (1, 2, 3))
    if reduction(best) - max(reduction(second), alphabetical) < 0.2:
        return None
    dearer = {"That is the number on the dearer side.": 4 - len(best)}
    steps = [[listed(g), *(f"{m:.2f}" for m in means(g)), f"{reduction(g):.2f}"] for g in groups]
    return Problem(
        f"""
        A node holds ten flats from each of four districts. The label is the rent, in pounds per
        square metre.

        {table(["District", *names], [["Mean rent", *rents.values()]])}

        A question may send any group of districts left, and the others right. Under the best
        question, how many `districts` are on the cheaper side? What is its variance `reduction`?
        """,
        answer={
            "districts": number_dropping_hints(len(best), None, {} if len(best) == 2 else dearer),
            "reduction": number_dropping_hints(
                reduction(best),
                0.05,
                {
                    "That is the best cut of the table's order. Sort by rent first.": alphabetical,
                    "That is the total saving. Divide by the 40 rows.": 40 * reduction(best),
                },
            ),
        },
        solution=f"""
        There are seven groupings, but we need try only the three cuts of the list sorted by mean
        rent: {listed(ranked)}. Each district has a quarter of the rows. For each cut, multiply the
        two shares by the squared distance between the two means.

        {table(["Cheaper side", "Its mean", "Other mean", "Reduction"], steps)}

        The best cut has {len(best)} on the cheaper side, and earns {reduction(best):.2f}. With the
        districts numbered alphabetically, no threshold could earn more than {alphabetical:.2f}.
        """,
    )


@chapter.problem(points=2, section="Missing values", redraw=True)
def side_for_a_gap(rng: Generator) -> Problem | None:
    """Where does the gap go?"""
    low, count = whole(rng, 10, 20), whole(rng, 2, 4)
    high = low + whole(rng, 10, 18)
    label = whole(rng, low + 2, high - 2)
    leaves = {"Left": _around(rng, low, count), "Right": _around(rng, high, 6 - count)}
    added = {side: _squares([*old, label]) - _squares(old) for side, old in leaves.items()}
    best, other = sorted(added, key=added.__getitem__)
    if added[other] - added[best] < 2:
        return None
    joined = [*leaves[best], label]
    steps = [
        [
            side,
            f"{fmean([*old, label]):.2f}",
            f"{_squares(old):g}",
            f"{_squares([*old, label]):.2f}",
        ]
        for side, old in leaves.items()
    ]
    return Problem(
        f"""
        A tree predicts a parcel's time on the road from its distance. One threshold sends parcels
        that took {listed(leaves["Left"])} hours to the left leaf, and parcels that took
        {listed(leaves["Right"])} hours to the right leaf. One more training parcel took {label}
        hours, but its distance is missing.

        The tree sends gaps to whichever `side` leaves the lower total squared error, once the
        means are updated. Which is it? What `time` does the tree then predict for a new parcel
        with no distance?
        """,
        answer={
            "side": Choice(
                list(leaves), best, {other: "Work out how much each leaf's squared errors rise."}
            ),
            "time": number_dropping_hints(
                fmean(joined),
                0.05,
                {
                    "The parcel with the gap is in that leaf too.": fmean(leaves[best]),
                    "A leaf predicts the mean of all its labels, not just this one.": label,
                },
            ),
        },
        solution=f"""
        Try the parcel in each leaf, and add up the squared distances from that leaf's mean.

        {table(["Leaf", "New mean", "Squared errors before", "After"], steps)}

        The total rises by {added[best]:.2f} on the {best.lower()}, and by {added[other]:.2f} on the
        {other.lower()}. So gaps go {best.lower()}, where the leaf now says {fmean(joined):.2f}.
        """,
    )


@chapter.problem(points=2, section="Permutation importance", redraw=True)
def one_shuffle_by_hand(rng: Generator) -> Problem | None:
    """Shuffle a column."""
    low = whole(rng, 8, 14)
    high = low + whole(rng, 4, 9)
    sizes = shuffled(rng, [whole(rng, 30, 45), 50, whole(rng, 65, 75), whole(rng, 80, 95)])
    moved = shuffled(rng, sizes)
    said, said_after = ([low if s <= 60 else high for s in column] for column in (sizes, moved))
    if said == said_after:
        return None
    bills = [value + pick(rng, [-3, -2, -1, 1, 2, 3]) for value in said]
    squares = [[(p - b) ** 2 for p, b in zip(ps, bills, strict=True)] for ps in (said, said_after)]
    before, after = map(fmean, squares)
    if after < 2.5 * before:
        return None
    sums = [f"({' + '.join(map(str, terms))}) / 4" for terms in squares]
    rows = zip("ABCD", sizes, bills, moved, strict=True)
    return Problem(
        f"""
        A tree predicts a flat's weekly heating bill. It says {low} if the area is at most 60, and
        {high} otherwise. Here are four held-out flats, and their areas after one shuffle.

        {table(["Flat", "Area", "Bill", "Shuffled area"], rows)}

        What is the tree's mean squared `error` before the shuffle? By this one shuffle, what is
        the permutation `importance` of the area?
        """,
        answer={
            "error": number_dropping_hints(
                before, 0.01, {"That is the total. Take the mean.": 4 * before}
            ),
            "importance": number_dropping_hints(
                after - before,
                0.01,
                {
                    "That is the error after the shuffle. Take away the error before.": after,
                    "Take the error before from the error after.": before - after,
                },
            ),
        },
        solution=f"""
        The tree says {listed(said)}, so its error is ${sums[0]} = {before:g}$.

        The bills stay where they are, and the tree is not trained again. With the shuffled areas it
        says {listed(said_after)}, and its error is ${sums[1]} = {after:g}$.

        The importance is the rise, ${after:g} - {before:g} = {after - before:g}$.
        """,
    )


chapter.written(
    "why_the_booking_code_looks_important",
    points=3,
    title="The important booking code",
    section="Permutation importance",
    prompt="""
    A hotel grows a full regression tree to predict what a guest will spend. The column with the
    highest impurity importance is the booking code, a random six-digit number. The manager wants to
    give every guest a "high-spending" code. In a few sentences, explain the high score, describe a
    better check and the result that you expect, and say whether even a high score on that check
    would justify changing a column to raise spending.
    """,
    rubric={
        "Says that the code's many thresholds let the tree fit noise in the training rows": 1,
        "Shuffles the column on held-out rows, and expects almost no rise in the error": 1,
        "Says that importance shows what the model relies on, and not what causes the label": 1,
    },
    answer="""
    Nearly every guest has a different code, so the column offers a threshold between any two of
    them, and some of those reduce the variance by luck. A full tree uses them to memorize whatever
    the real columns cannot explain, and impurity importance counts all that as a saving. I would
    shuffle the codes among held-out guests, and measure the same tree's error before and after. A
    random code says nothing about a new guest, so I expect a rise of about 0. Even a large rise
    would show only that this tree relies on the column. It might be standing in for something else,
    so changing it need not change what anyone spends.
    """,
)
