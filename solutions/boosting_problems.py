"""Problems on AdaBoost and gradient boosting, to work by hand."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import number_dropping_hints, shares_of, shuffled, tfrac

chapter = Chapter(
    "boosting_problems",
    title="Boosting",
    number=13.5,
    lesson="chapters/boosting.html",
    optional=True,
    intro="""
    Play a round of AdaBoost, count a weighted vote, bound a training error and fit some residuals,
    all with pencil and calculator. Keep at least three decimals as you go. The data is made up.
    """,
)


def _say(error: float) -> float:
    return math.log((1 - error) / error) / 2


def _counts_after_rounding(n: int, factor: float) -> set[int]:
    """The numbers of rounds that a student may find who keeps three decimals at some steps."""
    return {
        math.ceil(round(log(n), places) / -round(log(rounded), places))
        for rounded in (factor, round(factor, 3), 2 * round(factor / 2, 3))
        for log in (math.log, math.log10)
        for places in (3, 9)
    }


@chapter.problem(points=3, section="Reweighting", redraw=True)
def one_round_of_adaboost(rng: Generator) -> Problem | None:
    """Where the weight goes."""
    weights = [share / 20 for share in shares_of(rng, 20, 6)]
    first, second, right, *_ = shuffled(rng, range(6))
    error = round(weights[first] + weights[second], 2)
    if error > 0.4 or weights[first] == weights[second]:
        return None
    names = "ABCDEF"
    rows = [
        [names[i], f"{weights[i]:.2f}", "Wrong" if i in (first, second) else "Right"]
        for i in range(6)
    ]
    up, down = weights[first] / (2 * error), weights[right] / (2 * (1 - error))
    if min(abs(up - error), abs(down - error)) < 0.02:
        return None
    counted = "You counted the mistakes. The weighted error adds up their weights."
    accuracy = "That is the weight of the rows that are right. The error is that of the others."
    equally = "You shared the half equally. Rows keep their proportions within each group."
    whole_share = "That gives this group a total of 1. Each of the two groups should hold a half."
    unchanged = "That is its old weight. The rows that were right must shrink, to hold a half."
    return Problem(
        f"""
        Some way into a run of AdaBoost, six rows have these weights. A new stump has been fitted.

        {table(["Row", "Weight", "The stump is"], rows)}

        Find the stump's weighted `error`. Then reweight, so that the weights again add up to 1.
        What is the new weight of row {names[first]}, which gets `heavier`, and of row
        {names[right]}, which gets `lighter`?
        """,
        answer={
            "error": number_dropping_hints(error, 0.002, {counted: 1 / 3, accuracy: 1 - error}),
            "heavier": number_dropping_hints(up, 0.002, {equally: 1 / 4, whole_share: 2 * up}),
            "lighter": number_dropping_hints(
                down, 0.002, {equally: 1 / 8, whole_share: 2 * down, unchanged: weights[right]}
            ),
        },
        solution=rf"""
        The mistakes are rows {names[first]} and {names[second]}, so
        $\varepsilon = {weights[first]:.2f} + {weights[second]:.2f} = {error:.2f}$.

        They must end with half of the weight, so divide each by $2\varepsilon$. Row {names[first]}
        gets ${weights[first]:.2f} / {2 * error:.2f} = {up:.4f}$.

        The other rows hold {1 - error:.2f}, and must also end with a half. Row {names[right]} gets
        ${weights[right]:.2f} / {2 * (1 - error):.2f} = {down:.4f}$.

        Under the new weights this stump has an error of exactly 1/2, so the next round has to
        find something else.
        """,
    )


@chapter.problem(points=2, section="A weighted vote", redraw=True)
def three_stumps_vote(rng: Generator) -> Problem | None:
    """One against two."""
    errors = [e / 100 for e in shuffled(rng, range(5, 50, 5))[:3]]
    lone = pick(rng, [1, -1])
    votes = [lone if error == min(errors) else -lone for error in errors]
    says = [_say(error) for error in errors]
    score = math.fsum(say * vote for say, vote in zip(says, votes, strict=True))
    overruled = score * lone > 0
    # The best stump usually wins. Pass over some of its wins, so that this is no safe guess.
    if abs(score) < 0.1 or (overruled and whole(rng, 0, 1)):
        return None
    rows = [[b + 1, f"{errors[b]:.2f}", f"{votes[b]:+d}"] for b in range(3)]
    working = "\n".join(
        rf"- Stump {b + 1}: $\tfrac12 \ln({1 - e:.2f} / {e:.2f}) = {says[b]:.4f}$."
        for b, e in enumerate(errors)
    )
    terms = " ".join(f"{say * vote:+.4f}" for say, vote in zip(says, votes, strict=True))
    right, other = ("Spam", "Not spam") if score > 0 else ("Not spam", "Spam")
    why = (
        "That is the plain majority. Here the best stump has more say than the other two together."
        if overruled
        else "That is the best stump's vote. Here the other two together have more say."
    )
    slips = {
        "You left out the 1/2 in front of the logarithm.": 2 * score,
        "You used logarithms to base 10. The say uses the natural one.": score / math.log(10),
        "You used logarithms to base 2. The say uses the natural one.": score / math.log(2),
        "The sign is wrong. A stump with an error below 1/2 has a positive say.": -score,
    }
    return Problem(
        rf"""
        AdaBoost has built a spam filter from three stumps. A vote of +1 means spam. Here are their
        weighted errors in training, and their votes on a new message.

        {table(["Stump", "Weighted error", "Vote"], rows)}

        Give each stump the say $\tfrac12 \ln((1 - \varepsilon) / \varepsilon)$. What is the
        message's `score`, and what is the filter's `verdict`?
        """,
        answer={
            "score": number_dropping_hints(score, 0.015, slips),
            "verdict": Choice(["Spam", "Not spam"], right, {other: why}),
        },
        solution=f"""
        The smaller the error, the larger the say.

        {working}

        Add the says of the stumps that vote +1, and subtract the others:

        $F = {terms.removeprefix("+")} \\approx {score:.3f}$.

        The score is {"positive" if score > 0 else "negative"}, so the verdict is {right.lower()}.
        The best stump {"overrules" if overruled else "is outvoted by"} the other two.
        """,
    )


@chapter.problem(points=2, section="Why the training error falls", redraw=True)
def rounds_to_a_perfect_fit(rng: Generator) -> Problem | None:
    """How many rounds are enough?"""
    n, error = 10 * whole(rng, 10, 200), pick(rng, [0.1, 0.15, 0.2, 0.25])
    factor = 2 * math.sqrt(error * (1 - error))
    needed = math.log(n) / -math.log(factor)
    rounds = math.ceil(needed)
    if not 0.15 < needed % 1 < 0.85 or _counts_after_rounding(n, factor) != {rounds}:
        return None
    looser = math.ceil(math.log(n) / (2 * (0.5 - error) ** 2))
    factor_slips = {
        "You left out the 2 in front of the square root.": factor / 2,
        "You left out the square root.": 2 * error * (1 - error),
    }
    round_slips = {
        "You rounded down. After that many rounds the bound still allows one mistake.": rounds - 1,
        "That comes from the looser bound, with the exponential. Use the product itself.": looser,
    }
    one_in_n = tfrac(1, n)
    return Problem(
        f"""
        AdaBoost runs on {n} rows, and every stump has a weighted error of exactly {error}. The
        training error is bounded by a product with one term for each round.

        By what `factor` does each round multiply that bound? What is the smallest number of
        `rounds` after which the bound guarantees that no training row is wrong?
        """,
        answer={
            "factor": number_dropping_hints(factor, 0.005, factor_slips),
            "rounds": number_dropping_hints(rounds, None, round_slips),
        },
        solution=rf"""
        Each round multiplies the bound by $2\sqrt{{{error} \times {1 - error:g}}} = {factor:.4f}$.

        The bound never reaches 0, and it need not. One mistake would be an error of ${one_in_n}$,
        so any bound below that leaves room for none. We want ${factor:.4f}^B < {one_in_n}$. Take
        logarithms, and remember that the logarithm of the factor is negative:

        $B > \ln {n} / (-\ln {factor:.4f}) \approx {needed:.1f}$.

        So {rounds} rounds are enough. The number of rows enters only through its logarithm.
        """,
    )


@chapter.problem(points=3, section="Fitting the residuals", redraw=True)
def one_step_down_the_residuals(rng: Generator) -> Problem | None:
    """A small step."""
    labels = [whole(rng, 4, 16) + 4 * i for i in range(4)]
    rate, mean = pick(rng, [0.1, 0.2, 0.25, 0.4]), sum(labels) / 4
    residuals = [label - mean for label in labels]
    leaves = [(sum(residuals[:k]) / k, sum(residuals[k:]) / (4 - k)) for k in (1, 2, 3)]
    drops = [k * a**2 + (4 - k) * b**2 for k, (a, b) in enumerate(leaves, 1)]
    _, second, best = sorted(range(3), key=lambda i: round(drops[i], 9))
    if mean % 1 or drops[best] - drops[second] < 2 or leaves[best][1] < 2:
        return None
    step, total = leaves[best][1], sum(r**2 for r in residuals)
    prediction = mean + rate * step
    cuts = ["Between 1 and 2", "Between 2 and 3", "Between 3 and 4"]
    working = "\n".join(
        f"- {cut}: the means are {a:.2f} and {b:.2f}, which leaves {total - drop:.2f}."
        for cut, (a, b), drop in zip(cuts, leaves, drops, strict=True)
    )
    whole_stump = "You added the whole stump. Multiply it by the learning rate first."
    no_start = "That is only the step. Add it to the prediction that we started from."
    backwards = "You subtracted the wrong way round. A residual is the label less the prediction."
    left_over = labels[3] - prediction
    return Problem(
        f"""
        A seedling is measured at the end of each of four weeks, and nibbled now and then by snails.

        {table(["Week", "Height"], enumerate(labels, 1))}

        Gradient boosting starts by predicting the mean height. It then fits one stump to the
        residuals, by least squares, and adds it with a learning rate of {rate}.

        Between which weeks is the stump's `cut`? What is the new `prediction` for week 4, and what
        `residual` will the second stump see for that week?
        """,
        answer={
            "cut": Choice(cuts, cuts[best]),
            "prediction": number_dropping_hints(
                prediction, 0.02, {whole_stump: mean + step, no_start: rate * step}
            ),
            "residual": number_dropping_hints(
                left_over, 0.02, {backwards: -left_over, whole_stump: residuals[3] - step}
            ),
        },
        solution=rf"""
        The mean is {mean:g}, so the residuals are {listed(f"{r:g}" for r in residuals)}. For each
        cut, predict the mean residual on each side, and add up the squared errors.

        {working}

        The best cut is {cuts[best].lower()}. Week 4 is on its right, so the prediction becomes
        ${mean:g} + {rate} \times {step:.3f} \approx {prediction:.2f}$.

        The new residual is ${labels[3]} - {prediction:.2f} = {left_over:.2f}$. It is measured from
        the model after its small step, so what this stump left undone is there for the next.
        """,
    )


chapter.written(
    "why_more_rounds_can_hurt",
    points=3,
    title="Ten times as many trees",
    section="When to stop",
    prompt="""
    A colleague has a random forest and a gradient-boosted model, each of 200 trees, for a table
    with noisy labels. Going up to 2,000 trees did the forest no harm, so they plan to do the same
    to the boosted model. "Its training error keeps falling," they say, "so it must be getting
    better." In a few sentences, explain why the extra trees act differently in the two models, what
    the falling training error shows, and how you would choose the number of rounds.
    """,
    rubric={
        "Says that a forest averages separate trees, while boosted trees fit residuals, and so"
        " in the end fit noise": 1,
        "Says that the training error falls whether a tree fits signal or noise, so it cannot"
        " show that the model is better": 1,
        "Chooses the round with the lowest error on validation rows, or by cross-validation, and"
        " not on the test set": 1,
    },
    answer="""
    A forest's trees are grown separately and averaged, so more of them only wear away the luck of
    the bags. Boosted trees are added up, and each is fitted to the residuals of the others. Once
    the signal is used up those residuals are noise, and the model begins to memorize it. With
    squared loss the training error can never rise, whatever a tree has fitted, so its fall says
    nothing about new rows. I would run all 2,000 rounds once, score each round on validation rows,
    and keep the trees up to the best one. The test set stays untouched until that choice is made.
    """,
)
