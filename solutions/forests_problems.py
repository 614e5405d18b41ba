"""Problems to work by hand: Bagging and random forests."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Choice, Number, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_theory import (
    INTRO,
    added,
    equals,
    frac,
    mean,
    num,
    number_joining_hints,
    sample,
    yes_no,
)

chapter = Chapter(
    "forests_problems",
    number=13,
    title="Bagging and random forests",
    lesson="chapters/forests.html",
    optional=True,
    intro=INTRO,
)


@chapter.problem(points=2, section="Many training sets from one", redraw=True)
def bootstrap_chance_left_out(rng: Generator) -> Problem:
    """Who is left out of the bag?"""
    n, trees = whole(rng, 4, 12), 5 * whole(rng, 4, 40)
    chance = (n - 1) ** n / n**n
    chances = {
        "That is the chance that one draw misses the row. Every draw must miss it.": 1 - 1 / n,
        "That is the chance that the row is in the bag.": 1 - chance,
        "That is the limit for a very large table. Work it out for this small one.": 1 / math.e,
        "That is the chance that one draw picks the row.": 1 / n,
    }
    counts = {
        "That many trees never see the row. Count the others.": trees * chance,
        "That counts every copy of the row. A bag with several copies is still one tree.": trees,
    }
    return Problem(
        f"""
        A table has {n} rows. You grow {trees} trees, each on its own bootstrap sample: {n} rows
        drawn uniformly, with replacement.

        What is the `chance` that the first row is missing from a given sample? What is the expected
        number of `trees` that *do* train on that row? It need not be a whole number.
        """,
        answer={
            "chance": number_joining_hints(chance, 0.005, chances),
            "trees": number_joining_hints(trees * (1 - chance), 1, counts),
        },
        solution=rf"""
        One draw misses the row with probability ${n - 1}/{n}$. The {n} draws are independent, so
        they all miss it with probability

        $$\left({frac(n - 1, n)}\right)^{{{n}}} {equals(chance)}.$$

        That is a little below the limit for large tables, $1/e \approx 0.368$. A bag that does not
        miss the row holds it at least once, so the expected number of trees that train on it is
        ${trees} \times (1 - {num(chance)}) \approx {trees * (1 - chance):.1f}$.
        """,
    )


@chapter.problem(points=2, section="Voting", redraw=True)
def three_tree_majority(rng: Generator) -> Problem:
    """Two out of three."""
    chances = [whole(rng, 11, 18) / 20 for _ in range(3)]
    a, b, c = chances
    ways = {
        "None": [a, b, c],
        "The first": [1 - a, b, c],
        "The second": [a, 1 - b, c],
        "The third": [a, b, 1 - c],
    }
    terms = [math.prod(factors) for factors in ways.values()]
    right = math.fsum(terms)
    mistakes = {
        "That is the chance that all three are right. Two are enough.": terms[0],
        "That is the chance that exactly two are right. Three will do as well.": right - terms[0],
        "That is the accuracy of the average tree. A vote can overrule a mistake.": mean(chances),
        "That is the chance that at least one is right. The vote needs a majority.": (
            1 - (1 - a) * (1 - b) * (1 - c)
        ),
    }
    times = r" \times "
    rows = [
        [name, f"${times.join(map(num, factors))} {equals(math.prod(factors))}$"]
        for name, factors in ways.items()
    ]
    return Problem(
        f"""
        Three trees vote on whether an email is spam. They are right with probabilities
        {listed(chances)}. Suppose that they make their mistakes independently.

        What is the probability that the majority vote is right?
        """,
        answer=number_joining_hints(right, 0.005, mistakes),
        solution=f"""
        The vote is right when at most one tree is wrong. That can happen in four ways, and
        independence lets us multiply along each.

        {table(["Tree that is wrong", "Probability"], rows)}

        No two of these can happen together, so add them: ${added(terms)} {equals(right)}$.

        So the vote beats the average tree, which manages {mean(chances):.3f}. Real bagged trees
        gain less from voting, since they share a training set, and tend to be wrong together.
        """,
    )


def _variance_of_average(v: float, rho: float, trees: int) -> Number:
    floor, rest = rho * v, (1 - rho) * v / trees
    mistakes = {
        "That would hold for independent trees. These ones are correlated.": v / trees,
        "That is only the floor. A finite number of trees leaves a second term.": floor,
        "That is only the part that more trees can remove. Add the floor.": rest,
        "Only the share that is not correlated is divided among the trees.": floor + v / trees,
    }
    return number_joining_hints(floor + rest, 0.01, mistakes)


@chapter.problem(points=3, section="How far can averaging go?", redraw=True)
def more_trees_or_less_alike(rng: Generator) -> Problem | None:
    """More trees, or trees that are less alike?"""
    v, rho, trees = whole(rng, 4, 20), whole(rng, 4, 7) / 10, pick(rng, [4, 5, 10])
    new_v, new_rho = v + whole(rng, 1, 4), round(rho - whole(rng, 1, 3) / 10, 1)
    floor, rest = rho * v, (1 - rho) * v / trees
    forest = new_rho * new_v + (1 - new_rho) * new_v / trees
    if abs(forest - floor) < 0.1 or forest > floor + rest - 0.1:
        return None
    if floor < forest:
        verdict = Choice(["Yes", "No"], "Yes", {"No": "Compare the forest with bagging's floor."})
    else:
        verdict = Choice(["Yes", "No"], "No", {"Yes": "More trees remove only one of the terms."})
    return Problem(
        rf"""
        At one input, each bagged tree's prediction has variance $v = {v}$, and every pair has
        correlation $\rho = {rho}$. What is the variance of the average of {trees} `bagged` trees?

        A random forest's trees are noisier but less alike, with $v = {new_v}$ and
        $\rho = {new_rho}$. What is the variance of a `forest` of {trees} of them? Could bagging
        `overtake` that forest, and reach a lower variance, just by growing more trees?
        """,
        answer={
            "bagged": _variance_of_average(v, rho, trees),
            "forest": _variance_of_average(new_v, new_rho, trees),
            "overtake": verdict,
        },
        solution=rf"""
        The average of $B$ trees has variance $\rho v + (1 - \rho) v / B$.

        - Bagging: ${rho} \times {v} + {num(1 - rho)} \times {v} / {trees} {equals(floor + rest)}$.
        - The forest:
          ${new_rho} \times {new_v} + {num(1 - new_rho)} \times {new_v} / {trees} {equals(forest)}$.

        More trees wear away only the second term, so bagging tends to a floor of
        $\rho v {equals(floor)}$. That is {"below" if floor < forest else "above"} the forest's
        {num(forest)}, so {"enough trees" if floor < forest else "no number of trees"} will overtake
        it.
        """,
    )


@chapter.problem(points=3, section="A validation set for free", redraw=True)
def out_of_bag_by_hand(rng: Generator) -> Problem | None:
    """Judge each row by the trees that never saw it."""
    # With five rows to judge, the error can never equal the accuracy.
    names = "ABCDEF"
    bags = [sorted(pick(rng, names) for _ in names) for _ in range(5)]
    judges = {row: [t for t, bag in enumerate(bags) if row not in bag] for row in names}
    judged = [row for row in names if judges[row]]
    if len(judged) != 5:
        return None
    labels = {row: bool(whole(rng, 0, 1)) for row in names}
    errs: dict[str, list[int]] = {}
    for row, trees in judges.items():
        untied = [k for k in range(len(trees) + 1) if 2 * k != len(trees)]
        errs[row] = sample(rng, trees, pick(rng, untied)) if trees else []
    failed = [row for row in judged if 2 * len(errs[row]) > len(judges[row])]
    wrong = len(failed)
    if not 0 < wrong < 5 or len(set(labels.values())) < 2:
        return None

    def said(tree: int, row: str) -> str:
        return yes_no(labels[row] != (tree in errs[row]))

    mistakes = {
        "You let every tree vote. A tree may not judge a row that was in its bag.": (
            sum(len(trees) > 2 for trees in errs.values()) / 6
        ),
        "You divided by all the rows. One of them has no tree to judge it.": wrong / 6,
        "You scored the trees one by one. Take a vote for each row, and score the votes.": (
            sum(map(len, errs.values())) / sum(map(len, judges.values()))
        ),
        "That is the accuracy. Count the rows that come out wrong.": 1 - wrong / 5,
    }
    rows = [[t + 1, "".join(bag), *(said(t, row) for row in names)] for t, bag in enumerate(bags)]
    votes = [
        [
            row,
            listed(f"{t + 1} ({said(t, row)})" for t in judges[row]),
            yes_no(labels[row] != (row in failed)),
            yes_no(labels[row]),
        ]
        for row in judged
    ]
    return Problem(
        f"""
        Five trees were grown on bootstrap samples of six rows, A to F, whose true labels are
        {listed(yes_no(labels[row]) for row in names)}. Here is each tree's bag, and what it
        predicts for each row.

        {table(["Tree", "Bag", *names], rows)}

        What is the out-of-bag error of their majority vote, from 0 to 1? Leave out any row that no
        tree may judge.
        """,
        answer=number_joining_hints(wrong / 5, 0.005, mistakes),
        solution=f"""
        For each row, find the trees whose bags do *not* hold it, and let only those vote.

        {table(["Row", "Trees that may judge it", "Vote", "True label"], votes)}

        Row {next(row for row in names if row not in judged)} is in every bag, so we leave it out.
        Of the other five, the vote is wrong about {listed(failed)}. The out-of-bag error is
        ${wrong}/5 {equals(wrong / 5)}$.
        """,
    )


chapter.written(
    "why_worse_trees_help",
    title="Worse trees, better forest",
    points=3,
    section="Random forests",
    prompt=r"""
    A colleague says: "Hiding features from a node can only make its split worse, so a random forest
    must lose to plain bagging. And I would keep to 20 trees, since 2,000 would overfit."

    Answer both claims in about five sentences, using the variance of an average,
    $\rho v + (1 - \rho) v / B$. Say, too, when hiding features does go too far.
    """,
    rubric={
        r"Says that hiding features makes the trees less alike, which lowers the floor $\rho v$": 1,
        "Says that a larger $B$ lowers the variance and leaves the bias, so it cannot overfit": 1,
        "Says that with too few features the trees' own bias or variance outweighs the gain": 1,
    },
    answer=r"""
    Each tree usually is worse, but we use their average, and with many trees its variance is close
    to $\rho v$. Bagged trees all favour the same strong features, so $\rho$ is high. Hiding
    features makes them differ, and $\rho$ can fall by a larger factor than $v$ rises. It goes too
    far when nodes are so seldom offered a useful feature that the trees' bias and variance grow by
    more than variety repays. As for 2,000 trees, $B$ appears only in the second term, which it
    shrinks, and the bias stays that of one tree, so more trees cost time but do not overfit.
    """,
)
