"""Problems to work by hand: Complexity and the VC dimension."""

import math
from itertools import groupby

from numpy.random import Generator

from autograder.author import Chapter, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_theory import (
    INTRO,
    added,
    equals,
    mean,
    num,
    number_joining_hints,
    number_line,
    sample,
)

chapter = Chapter(
    "vc_toy_problems",
    number=2,
    title="Complexity and the VC dimension",
    lesson="chapters/vc_toy.html",
    optional=True,
    intro=INTRO,
)
VC_BOUND = r"E_\text{out} \le E_\text{in} + \sqrt{\frac8n \ln \frac{4\, m_\mathcal{H}(2n)}{\delta}}"
SAUER = r"m_\mathcal{H}(N) \le \sum_{i=0}^{d_\text{VC}} \binom{N}{i}"


@chapter.problem(points=2, section="Shattering and the VC dimension", redraw=True)
def dichotomies_on_a_sample(rng: Generator) -> Problem:
    """Count the patterns, not the rules."""
    distinct = sample(rng, range(20, 60), n := whole(rng, 5, 9))
    ages = sorted([*distinct, *distinct[:3]])
    pairs = math.comb(n + 1, 2)
    twins = "Some melons have the same age, and no rule can give them different answers."
    every = "That counts every dichotomy, but these rules cannot produce them all."
    return Problem(
        rf"""
        You have {len(ages)} melons, aged {listed(ages)} days.
        A half-line says Yes when the age $x$ has
        $x \ge t$. An interval says Yes when $a \le x \le b$. Otherwise they say No. The numbers
        $t$, $a$ and $b$ can be anything.

        How many different dichotomies of *these* melons can `half lines` produce? And `intervals`?
        """,
        answer={
            "half lines": number_joining_hints(
                n + 1,
                None,
                {
                    twins: len(ages) + 1,
                    "Count both Yes everywhere and No everywhere.": n,
                    "You counted only the cuts between melons. A cut can lie outside too.": n - 1,
                    every: 2 ** len(ages),
                },
            ),
            "intervals": number_joining_hints(
                pairs + 1,
                None,
                {
                    twins: math.comb(len(ages) + 1, 2) + 1,
                    "An interval can also miss every melon.": pairs,
                    "An interval can also hold just one age.": math.comb(n, 2) + 1,
                    every: 2 ** len(ages),
                },
            ),
        },
        solution=rf"""
        Melons of the same age always get the same answer, so they act as one point. That
        leaves {n} points, which cut the line into {n + 1} stretches.

        All that matters about a half-line is the stretch in which it starts, so half-lines give
        {n + 1} dichotomies.

        An interval with its ends in two different stretches holds a run of points, and there are
        ${n + 1} \times {n} / 2 = {pairs}$ such pairs of stretches. With both ends in one stretch it
        says No everywhere. That makes ${pairs} + 1 = {pairs + 1}$.
        """,
    )


@chapter.problem(points=3, section="Fitting a staircase", redraw=True)
def staircase_by_hand(rng: Generator) -> Problem | None:
    """Fit a staircase."""
    xs = sorted(sample(rng, range(1, 64), 9))
    ys = [x.bit_count() for x in xs]
    groups = [ys[start : start + 3] for start in (0, 3, 6)]
    levels = [round(mean(group)) for group in groups]
    left = whole(rng, 0, 1)
    low, high = xs[3 * left + 2], xs[3 * left + 3]
    if high - low < 3 or levels[left] == levels[left + 1]:
        return None
    new = whole(rng, low + 1, high - 1)
    if new - low == high - new:
        return None
    edge, near, far = (low, left, left + 1) if new - low < high - new else (high, left + 1, left)
    misses = [y - levels[i // 3] for i, y in enumerate(ys)]
    total = sum(miss**2 for miss in misses)
    guesses = {
        "That is the level of the group on the other side. Which edge is nearer?": levels[far],
        "That is one example's own label. An edge carries the level of its whole group.": (
            edge.bit_count()
        ),
    }
    errors = {
        "That is the total loss. Divide by the number of examples.": total,
        "You divided by the number of groups. Divide by the number of examples.": total / 3,
        "You scored the groups' means. Round them to get the levels.": (
            mean((y - mean(groups[i // 3])) ** 2 for i, y in enumerate(ys))
        ),
    }
    rows = [
        [f"{xs[3 * i]} and {xs[3 * i + 2]}", f"${sum(group)}/3 {equals(mean(group))}$", levels[i]]
        for i, group in enumerate(groups)
    ]
    return Problem(
        f"""
        Here are nine examples of counting ones.

        {table(["$x$", *xs], [["$y$", *ys]])}

        Fit a staircase. Cut the examples, in order, into three groups of three. A group's level is
        the mean of its labels, rounded to the nearest whole number. Its edges are its smallest and
        largest $x$, and every input gets the level of the nearest edge.

        What is the `prediction` at $x = {new}$? What is the `training error`, with squared loss?
        """,
        answer={
            "prediction": number_joining_hints(levels[near], None, guesses),
            "training error": number_joining_hints(total / 9, 0.01, errors),
        },
        solution=f"""
        {table(["Edges", "Mean label", "Level"], rows)}

        The input {new} lies between the edges {low} and {high}, and is nearer to {edge}. So it gets
        that group's level, {levels[near]}, and not the label of the example at {edge}.

        Each training example gets the level of its own group. The squared misses add up to
        ${added(miss**2 for miss in misses)} = {total}$, so the training error is
        ${total}/9 {equals(total / 9)}$.
        """,
    )


@chapter.problem(points=3, section="Shattering and the VC dimension", redraw=True)
def union_of_intervals_dimension(rng: Generator) -> Problem | None:
    """Several intervals at once."""
    labels = [bool(whole(rng, 0, 1)) for _ in range(whole(rng, 9, 12))]
    xs = range(1, len(labels) + 1)
    runs = [list(run) for label, run in groupby(xs, lambda x: labels[x - 1]) if label]
    if (k := len(runs)) < 2:
        return None
    spans = listed(f"{run[0]} to {run[-1]}" if run[1:] else f"{run[0]} alone" for run in runs)
    counts = {
        "Neighbours that are both Yes can share one interval.": sum(labels),
        "You counted the runs of No as well. They need no interval.": len(list(groupby(labels))),
    }
    sizes = {
        "That is the number of intervals. Even one interval shatters more than one point.": k,
        "That is the smallest number of points that cannot be shattered.": 2 * k + 1,
        "You can shatter one point more. A No at the end needs no new interval.": 2 * k - 1,
        "Fitting one labelling is not shattering. Every labelling must be possible.": len(labels),
    }
    return Problem(
        rf"""
        A hypothesis in $\mathcal{{H}}_k$ says Yes inside at most $k$ intervals of the number line,
        and No everywhere else. Here is a training set.

        {number_line(xs, labels)}

        What is the smallest number of `intervals` $k$ for which $\mathcal{{H}}_k$ fits it with no
        mistakes? For that $k$, what is the VC `dimension` of $\mathcal{{H}}_k$?
        """,
        answer={
            "intervals": number_joining_hints(k, None, counts),
            "dimension": number_joining_hints(2 * k, None, sizes),
        },
        solution=rf"""
        An interval can cover a run of Yes, but cannot cross a No. The runs are {spans}, so
        $k = {k}$.

        For the VC dimension, ask which labelling is hardest. It is Yes, No, Yes, No and so on,
        which has the most runs. On {2 * k} points no labelling has more than {k} runs of Yes, so
        they are shattered. On any {2 * k + 1} points, alternating from Yes to Yes makes {k + 1}
        runs, which is one too many. So $d_\text{{VC}} = {2 * k}$.
        """,
    )


@chapter.problem(points=3, section="The VC bound", redraw=True)
def vc_guarantee_by_hand(rng: Generator) -> Problem:
    """From a VC dimension to a guarantee."""
    n, risk = pick(rng, [800, 1000, 1600, 2000, 4000]), pick(rng, [1, 2, 5, 10])
    error = whole(rng, 2, 20) / 100
    growth = 1 + 2 * n + math.comb(2 * n, 2)
    log = math.log(400 * growth / risk)
    penalty = math.sqrt(8 / n * log)
    counts = {
        "The VC bound counts dichotomies on twice as many points as you have.": (
            1 + n + math.comb(n, 2)
        ),
        "The sum starts at zero, and that term is not zero.": growth - 1,
        "That is only the last term of the sum.": math.comb(2 * n, 2),
    }
    bounds = {
        "That is the complexity penalty alone. Add the training error.": penalty,
        "You used logarithms to base 10. The bound needs natural ones.": (
            error + math.sqrt(8 / n * math.log10(400 * growth / risk))
        ),
        "You left out the square root.": error + penalty**2,
    }
    return Problem(
        rf"""
        A rule for flagging faulty parts comes from a hypothesis set with $d_\text{{VC}} = 2$. Its
        training error on {n} independent examples is {error}. The VC bound says that, with
        probability at least $1 - \delta$,

        $${VC_BOUND}.$$

        Sauer's lemma says that ${SAUER}$ for any $N$.
        What ceiling does it put on the count of `dichotomies` that the VC bound uses? With that,
        and a risk $\delta$ of {risk}%, what is the `bound` on the true error?
        """,
        answer={
            "dichotomies": number_joining_hints(growth, None, counts),
            "bound": number_joining_hints(error + penalty, 0.005, bounds),
        },
        solution=rf"""
        The bound needs the growth function at $2n = {2 * n}$ points. Sauer's sum has three terms,
        for $i = 0$, 1 and 2:

        $$1 + {2 * n} + \frac{{{2 * n} \times {2 * n - 1}}}{{2}} = {growth}.$$

        That looks huge, but only its logarithm counts:
        $\ln(4 \times {growth} / {risk / 100}) {equals(log)}$. The complexity penalty is
        $\sqrt{{8 \times {num(log)} / {n}}} {equals(penalty)}$, so the true error is at most

        $${error} + {num(penalty)} {equals(error + penalty)}.$$

        This is a ceiling that holds for every distribution. The real gap is usually far smaller.
        """,
    )


chapter.plot(
    "growth_functions_plot",
    title="Where shattering stops",
    points=3,
    section="Shattering and the VC dimension",
    prompt="""
    For $n$ from 1 to 12, plot the growth function of half-lines, that of intervals, and the number
    of all dichotomies of $n$ points. Use a logarithmic vertical axis, and label the axes and the
    curves. On each growth function, mark the point that shows its VC dimension.
    """,
    rubric={
        "The curves are $n + 1$, $n(n + 1)/2 + 1$ and $2^n$, ending at 13, 79 and 4,096": 1,
        "The vertical axis is logarithmic, and the axes and curves are labelled": 1,
        "Half-lines are marked at $n = 1$, and intervals at $n = 2$": 1,
    },
    answer="""
    On a logarithmic axis $2^n$ is a straight line. Each growth function follows it as far as its VC
    dimension, and then bends away for good.

    ```python
    import matplotlib.pyplot as plt
    import numpy as np

    n = np.arange(1, 13)
    plt.semilogy(n, 2**n, label="All dichotomies")
    plt.semilogy(n, n * (n + 1) / 2 + 1, label="Intervals")
    plt.semilogy(n, n + 1, label="Half-lines")
    plt.plot([1, 2], [2, 4], "ko", label="VC dimension")
    plt.xlabel("Points, n")
    plt.ylabel("Dichotomies")
    plt.legend()
    ```
    """,
)
