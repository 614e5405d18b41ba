"""Problems to work by hand: Learning with noise."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Number, Problem

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_theory import INTRO, equals, frac, num, number_joining_hints, sample

chapter = Chapter(
    "learning_noise_problems",
    number=6,
    title="Learning with noise",
    lesson="chapters/learning_noise.html",
    optional=True,
    intro=INTRO,
)


@chapter.problem(points=2, section="Where the noise goes", redraw=True)
def crop_expected_errors(rng: Generator) -> Problem:
    """Either side of the noise floor."""
    features, n, sigma = whole(rng, 2, 12), pick(rng, [20, 25, 40, 50, 100]), whole(rng, 2, 6)
    d, noise = features + 1, sigma**2

    def error(sign: int) -> Number:
        mistakes = {
            "The intercept is a weight too. Count it.": noise * (1 + sign * features / n),
            "You used the standard deviation of the noise. Use its variance.": (
                sigma * (1 + sign * d / n)
            ),
            "Check the sign. Fitted noise flatters training, and hurts on fresh labels.": (
                noise * (1 - sign * d / n)
            ),
            "That is the noise floor, the error of someone who knows the true weights.": noise,
        }
        return number_joining_hints(noise * (1 + sign * d / n), 0.02, mistakes)

    return Problem(
        rf"""
        A crop's yield is a linear function of {features} features, plus a constant, plus
        independent noise with mean 0 and standard deviation {sigma}. You fit the features and an
        intercept to {n} fields, by least squares. The input columns are linearly independent.

        Find the expected mean squared error on the `training` labels, and on `fresh` labels at the
        same inputs.
        """,
        answer={"training": error(-1), "fresh": error(1)},
        solution=rf"""
        With the intercept there are $d = {d}$ weights, and the noise has variance
        $\sigma^2 = {noise}$. The fit soaks up a share $d/n = {d}/{n} {equals(d / n)}$ of the noise.

        That share is missing from the residuals, so the expected training error is
        ${noise} \times (1 - {num(d / n)}) {equals(noise * (1 - d / n))}$.

        Fresh labels bring all of their own noise, and the noise that we fitted now counts against
        us: ${noise} \times (1 + {num(d / n)}) {equals(noise * (1 + d / n))}$.
        """,
    )


@chapter.problem(points=3, section="The hat matrix", redraw=True)
def hat_matrix_by_hand(rng: Generator) -> Problem:
    """How far does one label pull?"""
    xs = sorted(sample(rng, range(1, 8), whole(rng, 3, 4)))
    moved, watched = sample(rng, xs, 2)
    rise, total = whole(rng, 2, 8), sum(x * x for x in xs)
    leverage, pull = moved**2 / total, moved * watched / total
    leverages = {
        "That is the average leverage. A point further from the origin has more.": 1 / len(xs),
        "That is how far the slope moves. The fit at this input moves further.": moved / total,
        "Leverage goes with the square of the input, not with the input.": moved / sum(xs),
    }
    rises = {
        "That is the rise at the changed point itself. Use the entry that links the two.": (
            rise * leverage
        ),
        "That is the effect of raising the label by 1. Scale it up.": pull,
        "You used the other point's own leverage. Use the entry that links the two.": (
            rise * watched**2 / total
        ),
    }
    return Problem(
        rf"""
        You fit $h(x) = wx$, with no intercept, by least squares to the inputs {listed(xs)}. So $X$
        has one column, and the hat matrix is $P_X = X (X^\top X)^{{-1}} X^\top$.

        What is the `leverage` of the point at $x = {moved}$? A typing slip makes that point's label
        {rise} too large. By how much does the fitted value at $x = {watched}$ `rise`? Keep the
        inverse as a fraction, since it is too small to round.
        """,
        answer={
            "leverage": number_joining_hints(leverage, 0.005, leverages),
            "rise": number_joining_hints(rise * pull, 0.01, rises),
        },
        solution=rf"""
        With one column, $X^\top X$ is a single number:
        ${" + ".join(f"{x}^2" for x in xs)} = {total}$.
        So the entry of $P_X$ in row $i$ and column $j$ is $x_i x_j / {total}$.

        A leverage is a diagonal entry: ${moved}^2 / {total} {equals(leverage)}$. As a check, all
        the leverages add up to 1, the number of weights.

        Since $\hat y = P_X y$, raising label $j$ by 1 raises the fit at point $i$ by that entry,
        whatever the labels were. Here the label rose by {rise}, so the fit rises by

        $$\frac{{{rise} \times {watched} \times {moved}}}{{{total}}} {equals(rise * pull)}.$$
        """,
    )


@chapter.problem(points=3, section="Learning curves", redraw=True)
def noise_from_residuals(rng: Generator) -> Problem:
    """Work back from the training error."""
    n = pick(rng, [20, 25, 40, 50])
    d, noise = whole(rng, 3, n // 2), whole(rng, 2, 12)
    error, fresh = noise * (n - d) / n, noise * (n + d) / n
    noises = {
        "That is the training error. It is too low, since the fit soaked up some noise.": error,
        "Adding a share back does not undo taking it away. Divide by the share that is left.": (
            error * (1 + d / n)
        ),
        "You multiplied by the share that is left. Divide by it.": error * (1 - d / n),
        "That is the standard deviation. Give the variance.": math.sqrt(noise),
    }
    errors = {
        "You used the training error as the variance of the noise.": error * (1 + d / n),
        "That is the noise floor. The noise that was fitted adds to it.": noise,
        "That is the gap. Add the training error.": fresh - error,
    }
    return Problem(
        rf"""
        You fit {d} weights, counting the intercept, to {n} rows by least squares. The mean squared
        error on those rows is {num(error)}. Assume a linear target, linearly independent columns,
        and independent noise with mean 0 and the same variance $\sigma^2$ on every label.

        Take this training error to equal its expected value. What is the `noise variance`? What
        mean squared error should you expect on `fresh` labels at the same inputs?
        """,
        answer={
            "noise variance": number_joining_hints(noise, 0.05, noises),
            "fresh": number_joining_hints(fresh, 0.05, errors),
        },
        solution=rf"""
        The fit soaks up a share $d/n = {d}/{n} {equals(d / n)}$ of the noise, so the training error
        shows only the other {num(1 - d / n)} of it. Undo that:

        $$\sigma^2 = {frac(num(error), num(1 - d / n))} = {noise}.$$

        On fresh labels the error is as far above this floor as the training error was below it:
        ${noise} \times (1 + {num(d / n)}) {equals(fresh)}$.
        """,
    )


@chapter.problem(points=3, section="New inputs cost more", redraw=True)
def rows_to_near_the_floor(rng: Generator) -> Problem:
    """How many rows are enough?"""
    d, noise = whole(rng, 3, 30), pick(rng, [2, 4, 5, 8, 10])
    ratio = pick(rng, [2, 4, 5, 10, 20])
    excess, same = noise / ratio, d * ratio
    same_mistakes = {
        "You limited the gap between the two errors. Limit the distance to the floor.": 2 * same,
        "The error may equal the limit, so one row fewer will do.": same + 1,
    }
    new_mistakes = {
        "That is enough at the training inputs. New inputs cost more.": same,
        "You are one row short. Look again at the bottom of the fraction.": same + d,
        "You moved terms across the inequality without changing their signs.": same - d - 1,
    }
    return Problem(
        rf"""
        A target is linear in {d} features, with no intercept, and its labels have independent noise
        with mean 0 and variance $\sigma^2 = {noise}$. The inputs are independent draws from a
        Gaussian with mean 0 and an invertible covariance matrix. You will fit the {d} weights by
        least squares, and want an expected squared error of at most {num(noise + excess)}.

        What is the smallest number of rows that will do, if the error is measured with fresh noise
        at the `same inputs`? And at `new inputs` from that Gaussian, where it is
        $\sigma^2 \big(1 + d/(n - d - 1)\big)$ for $n > d + 1$?
        """,
        answer={
            "same inputs": number_joining_hints(same, None, same_mistakes),
            "new inputs": number_joining_hints(same + d + 1, None, new_mistakes),
        },
        solution=rf"""
        The noise floor uses up {noise} of the allowance. That leaves {num(excess)} for the
        variance of the fit, which is $1/{ratio}$ of $\sigma^2$.

        At the same inputs the error is $\sigma^2 (1 + d/n)$. So we need ${d}/n \le 1/{ratio}$, or
        $n \ge {d} \times {ratio} = {same}$.

        At new inputs, $n - d - 1$ takes the place of $n$. So $n - {d + 1} \ge {same}$, or
        $n \ge {same + d + 1}$. Meeting new inputs costs $d + 1$ more rows, whatever the allowance.
        """,
    )


chapter.plot(
    "three_learning_curves_plot",
    title="Three learning curves",
    points=3,
    section="New inputs cost more",
    prompt=r"""
    Least squares fits $d = 5$ weights to a linear target, with Gaussian inputs of mean 0 and noise
    of variance $\sigma^2 = 4$. For $n$ from 8 to 60, use the lesson's formulas to plot the expected
    training error, the expected error at the same inputs, and the expected error at new inputs.
    Draw the noise floor too, and label the axes and the curves.
    """,
    rubric={
        "The training error rises from 1.5, and the error at the same inputs falls from 6.5": 1,
        "The curve for new inputs starts at 14, and stays above the others": 1,
        "The noise floor is drawn at 4, and no curve crosses it": 0.5,
        "The axes and the curves are labelled": 0.5,
    },
    answer="""
    All three curves close in on the floor, the training error from below. New inputs cost much more
    only while $n$ is near $d$.

    ```python
    import matplotlib.pyplot as plt
    import numpy as np

    n = np.arange(8, 61)
    plt.plot(n, 4 * (1 - 5 / n), label="Training")
    plt.plot(n, 4 * (1 + 5 / n), label="Same inputs")
    plt.plot(n, 4 * (1 + 5 / (n - 6)), label="New inputs")
    plt.axhline(4, color="grey", linestyle="--", label="Noise floor")
    plt.xlabel("Training rows, n")
    plt.ylabel("Expected squared error")
    plt.legend()
    ```
    """,
)
