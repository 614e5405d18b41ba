"""Problems to work by hand: The learning problem."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_theory import (
    INTRO,
    added,
    equals,
    mean,
    mean_square,
    num,
    number_joining_hints,
    sample,
)

chapter = Chapter(
    "learning_problem_problems",
    number=1,
    title="The learning problem",
    lesson="chapters/learning_problem.html",
    optional=True,
    intro=INTRO,
)


@chapter.problem(points=2, section="Loss and training error", redraw=True)
def delivery_training_error(rng: Generator) -> Problem:
    """How well does the rule fit?"""
    slope, start = whole(rng, 2, 4), whole(rng, 5, 10)
    xs = sorted(sample(rng, range(1, 10), 4))
    guesses = [slope * x + start for x in xs]
    misses = [whole(rng, -4, 4) for _ in xs]
    ys = [guess + miss for guess, miss in zip(guesses, misses, strict=True)]
    error = mean(miss**2 for miss in misses)
    mistakes = {
        "That is the total loss. The training error is the average over the examples.": 4 * error,
        "You averaged the sizes of the misses. Square each one first.": mean(map(abs, misses)),
        "You took a square root. The mean squared error stays in squared units.": math.sqrt(error),
        "You averaged the misses and then squared, which lets them cancel.": mean(misses) ** 2,
    }
    return Problem(
        f"""
        A courier predicts that a delivery over $x$ kilometres takes $h(x) = {slope}x + {start}$
        minutes. The training set holds four deliveries.

        {table(["Distance, $x$", *xs], [["Minutes, $y$", *ys]])}

        What is the training error of $h$, with squared loss?
        """,
        answer=number_joining_hints(error, 0.05, mistakes),
        solution=rf"""
        The rule predicts {listed(guesses)} minutes. So the misses, $y - h(x)$, are
        {listed(f"${miss}$" for miss in misses)}. Square each, so that early and late cannot
        cancel, and average over the four examples:

        $$E_\text{{in}} = {mean_square(misses)}.$$
        """,
    )


@chapter.problem(points=3, section="True error", redraw=True)
def avocado_true_error(rng: Generator) -> Problem | None:
    """A rule, and the best that any rule can do."""
    colours = ["green", "brown", "black"]
    cells = [whole(rng, 4, 28) for _ in range(5)]
    cells.append(100 - sum(cells))
    ripe, unripe = ([cell / 100 for cell in half] for half in (cells[:3], cells[3:]))
    says_ripe = pick(rng, [[1], [2], [1, 2]])
    best = [i for i in range(3) if ripe[i] > unripe[i]]
    if cells[5] < 2 or best in ([], says_ripe) or 0 in best or 2 not in best:
        return None
    if any(a == b for a, b in zip(ripe, unripe, strict=True)):
        return None
    wrong = [unripe[i] if i in says_ripe else ripe[i] for i in range(3)]
    least = list(map(min, ripe, unripe))
    error, floor = math.fsum(wrong), math.fsum(least)
    accuracy = "That is the chance of a right answer. Add the cells in which the rule is wrong."
    one_sided = "You counted only the unripe ones that are called ripe. Add the other mistakes."
    constant = "That rule gives every colour one answer. The target chooses for each colour."
    rows = [["Ripe", *(f"{p:.2f}" for p in ripe)], ["Unripe", *(f"{p:.2f}" for p in unripe)]]
    return Problem(
        rf"""
        The table gives $\mathcal{{D}}(x, y)$, the probability that an avocado has the colour $x$
        *and* the label $y$. Its six entries add up to 1.

        {table(["Label", *map(str.title, colours)], rows)}

        A grocer's rule is "ripe if {" or ".join(colours[i] for i in says_ripe)}, and otherwise
        unripe". With zero-one loss, find the true error of this `rule`. Then find the true error
        of the `target`, the best rule that looks only at the colour.
        """,
        answer={
            "rule": number_joining_hints(
                error,
                0.005,
                {accuracy: 1 - error, one_sided: math.fsum(unripe[i] for i in says_ripe)},
            ),
            "target": number_joining_hints(
                floor,
                0.005,
                {
                    accuracy: 1 - floor,
                    constant: min(math.fsum(ripe), math.fsum(unripe)),
                    "Avocados of one colour can differ inside, so every rule makes mistakes.": 0,
                },
            ),
        },
        solution=f"""
        A rule gives one answer for each colour, so it is wrong in exactly one cell of each column.
        The grocer is wrong about
        {listed(f"{'unripe' if i in says_ripe else 'ripe'} {colours[i]}" for i in range(3))}
        avocados, so the true error is ${added(wrong)} {equals(error)}$.

        The target gives each colour its likelier label: "ripe if
        {" or ".join(colours[i] for i in best)}". That leaves it wrong in the *smaller* cell of each
        column: ${added(least)} {equals(floor)}$. No amount of data can lower this. Only a better
        feature can.
        """,
    )


@chapter.problem(points=3, section="How far can we trust a test?", redraw=True)
def spam_test_size(rng: Generator) -> Problem:
    """How large a test set?"""
    n, risk = 5 * whole(rng, 12, 40), pick(rng, [1, 2, 4, 5, 10])
    wanted = pick(rng, [0.02, 0.03, 0.04, 0.05])
    log = math.log(200 / risk)
    bar, needed = math.sqrt(log / (2 * n)), log / (2 * wanted**2)
    logs = {
        "You used logarithms to base 10. Hoeffding's inequality needs natural ones.": (
            math.log10(200 / risk)
        ),
        "You lost the 2 inside the logarithm. A test can be off in either direction.": (
            math.log(100 / risk)
        ),
        "You lost the 2 in the exponent of Hoeffding's inequality.": 2 * log,
    }
    bars = {hint: math.sqrt(wrong / (2 * n)) for hint, wrong in logs.items()}
    sizes = {hint: wrong / (2 * wanted**2) for hint, wrong in logs.items()}
    bars["That is the square of the error bar. Take its root."] = bar**2
    sizes["The error bar shrinks with the square root of the size, not with the size."] = (
        n * bar / wanted
    )
    sizes["That is how many more are needed. Give the size of the whole test set."] = needed - n
    return Problem(
        rf"""
        A finished spam filter is tested on {n} fresh emails, drawn independently, with zero-one
        loss. You accept a risk of {risk}% of being misled. Hoeffding's inequality says that the
        test error is more than $\varepsilon$ from the true error with probability at most
        $2e^{{-2n\varepsilon^2}}$.

        What `error bar` $\varepsilon$ does this test have? And how many `emails` in all would
        bring it down to {wanted}? For that part, keep every digit of $\varepsilon^2$.
        """,
        answer={
            "error bar": number_joining_hints(bar, 0.003, bars),
            "emails": number_joining_hints(math.ceil(needed), 2, sizes),
        },
        solution=rf"""
        Set the bound equal to the risk, $\delta = {risk / 100}$, and take logarithms:
        $2n\varepsilon^2 = \ln(2/\delta) {equals(log)}$. This one equation answers both parts.
        With $n = {n}$,

        $$\varepsilon = \sqrt{{{num(log)} / {2 * n}}} {equals(bar)}.$$

        With $\varepsilon = {wanted}$ instead,

        $$n = \frac{{{num(log)}}}{{2 \times {wanted}^2}} \approx {needed:.1f}.$$

        Any fewer would not be enough, so round up to {math.ceil(needed)}. An error bar
        {bar / wanted:.1f} times as narrow costs about {needed / n:.1f} times the emails, because of
        the square.
        """,
    )


@chapter.problem(points=3, section="The price of choosing", redraw=True)
def best_rule_guarantee(rng: Generator) -> Problem:
    """What can you promise about the winner?"""
    sensors, levels = whole(rng, 3, 12), pick(rng, [5, 10, 20, 25, 50])
    n, risk, wrong = pick(rng, [200, 250, 400, 500]), pick(rng, [1, 5, 10]), whole(rng, 10, 40)
    rules, error = 2 * sensors * levels, wrong / n
    log = math.log(200 * rules / risk)
    bar = math.sqrt(log / (2 * n))
    counts = {
        "Each threshold gives two rules, one for each direction.": rules // 2,
        "The choices combine freely, so multiply their numbers.": sensors + levels + 2,
    }
    bounds = {
        "That error bar is for one rule fixed in advance. This rule was picked as the best.": (
            error + math.sqrt(math.log(200 / risk) / (2 * n))
        ),
        "That is the error bar alone. Add the training error.": bar,
        "You used logarithms to base 10. The bound needs natural ones.": (
            error + math.sqrt(math.log10(200 * rules / risk) / (2 * n))
        ),
    }
    return Problem(
        rf"""
        A pump has {sensors} sensors, and before seeing any data an engineer fixes {levels}
        thresholds for each. A rule takes one sensor and one of its thresholds, and predicts a
        breakdown either when the reading is above the threshold, or when it is not. She tries
        every rule on {n} independent examples. The best makes {wrong} mistakes.

        How many `rules` $M$ did she choose from? With probability at least $1 - \delta$, all of
        them have $|E_\text{{out}} - E_\text{{in}}| \le \sqrt{{\ln(2M/\delta) / (2n)}}$. At a risk
        $\delta$ of {risk}%, what upper `bound` does this put on the winner's true error?
        """,
        answer={
            "rules": number_joining_hints(rules, None, counts),
            "bound": number_joining_hints(error + bar, 0.005, bounds),
        },
        solution=rf"""
        A rule is a sensor, a threshold and a direction, so
        $M = {sensors} \times {levels} \times 2 = {rules}$. Any of them might have won by luck, so
        we must insure against them all, although only one is kept.

        Here $\ln(2 \times {rules} / {risk / 100}) {equals(log)}$, so the error bar is
        $\sqrt{{{num(log)} / {2 * n}}} {equals(bar)}$. The training error is
        ${wrong}/{n} {equals(error)}$, and the true error is at most

        $${num(error)} + {num(bar)} {equals(error + bar)}.$$
        """,
    )


chapter.written(
    "why_the_test_missed_it",
    title="A test that was passed too easily",
    points=3,
    section="The test set",
    prompt="""
    A team trains a model to spot pneumonia in chest X-rays. Their ill patients were all scanned
    with a portable machine, which prints a mark in one corner. Their healthy patients were all
    scanned with a fixed machine, which does not. On 5,000 images held out at random, the test error
    is 0.01. At another hospital it is 0.40.

    In four or five sentences, say what probably went wrong, and why Hoeffding's inequality gave no
    protection. Would a larger test set have helped? Describe a test that would.
    """,
    rubric={
        "Names the mark, or the machine, as a shortcut that predicts the label": 1,
        "Says that the bound covers only the distribution that the test set came from": 1,
        "Says that more of the same images would not help": 0.5,
        "Proposes a test in which the machine does not give the label away": 0.5,
    },
    answer="""
    The model probably learned a shortcut: the mark predicts the label perfectly, and is easier to
    see than pneumonia. Hoeffding's inequality says that the test error is close to the true error
    *on the distribution that the test came from*, and there the shortcut really works. The other
    hospital is a different distribution, so the bound says nothing about it. More images gathered
    in the same way would only measure the wrong thing more precisely. The team should test on
    images from other hospitals, or on ill and healthy patients scanned with the same machine.
    """,
)
