"""Problems to work by hand: Bias and variance."""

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
    "bias_variance_problems",
    number=5,
    title="Bias and variance",
    lesson="chapters/bias_variance.html",
    optional=True,
    intro=INTRO,
)


@chapter.problem(points=2, section="Learning a sine from two points", redraw=True)
def spring_slope_by_hand(rng: Generator) -> Problem:
    """The best line through the origin."""
    x1, x2 = sorted(sample(rng, range(1, 7), 2))
    y1, y2 = sorted(sample(rng, range(1, 13), 2))
    top, bottom = x1 * y1 + x2 * y2, x1**2 + x2**2
    mistakes = {
        "That line joins the two points. Ours must pass through the origin.": (y2 - y1) / (x2 - x1),
        "You gave the two ratios equal weight. The point further out pulls harder.": (
            (y1 / x1 + y2 / x2) / 2
        ),
        "That makes the misses add up to zero. Make the sum of their squares smallest.": (
            (y1 + y2) / (x1 + x2)
        ),
        "You divided by the squares of the labels. Use those of the inputs.": top / (y1**2 + y2**2),
    }
    return Problem(
        f"""
        A load of {x1} kg stretches a spring by {y1} cm, and a load of {x2} kg by {y2} cm. The
        readings are noisy. You predict the stretch from the load $x$ with a line through the
        origin, $h(x) = ax$.

        Which slope $a$ gives the smallest sum of squared errors on these two points?
        """,
        answer=number_joining_hints(top / bottom, 0.005, mistakes),
        solution=rf"""
        The sum is $({y1} - a \times {x1})^2 + ({y2} - a \times {x2})^2$. Its derivative is zero
        when $a = \sum x_i y_i / \sum x_i^2$:

        $$a = \frac{{{x1} \times {y1} + {x2} \times {y2}}}{{{x1}^2 + {x2}^2}}.$$

        That is ${top}/{bottom} {equals(top / bottom)}$.

        Alone, the points would give slopes of {y1 / x1:.2f} and {y2 / x2:.2f}. The answer averages
        them with weights {x1**2} and {x2**2}, so the heavier load has more leverage.
        """,
    )


@chapter.problem(points=3, section="Splitting the error", redraw=True)
def error_parts_at_one_input(rng: Generator) -> Problem | None:
    """Split the error at one input."""
    centre, sigma = whole(rng, 12, 25), pick(rng, [0.5, 1.5, 2, 3])
    offsets = [whole(rng, -4, 4) for _ in range(3)]
    offsets.append(-sum(offsets))
    if abs(offsets[-1]) > 5:
        return None
    guesses = [centre + offset for offset in offsets]
    bias = pick(rng, [-4, -3, -2, -1.5, 1.5, 2, 3, 4])
    variance = mean(offset**2 for offset in offsets)
    miss = bias**2 + variance
    biases = {
        "That is the bias itself. Square it.": bias,
        "You squared each prediction's miss. The bias is the miss of their average.": miss,
    }
    if bias < 0:
        biases["That is the size of the bias. Square it."] = -bias
    variances = {
        "You measured from the target. Variance is the scatter around the average.": miss,
        "You divided by one less than the number of fits. These are all the fits there are.": (
            variance * 4 / 3
        ),
        "That is the standard deviation. The variance is its square.": math.sqrt(variance),
    }
    errors = {
        "You left out the noise in the new label.": miss,
        "You added the standard deviation of the noise. Add its variance.": miss + sigma,
    }
    return Problem(
        rf"""
        A learner predicts the temperature at noon. Pretend that there are only four training sets,
        all equally likely. At one input $x$, the four fits predict {listed(guesses)} degrees. The
        target there is $f(x) = {num(centre - bias)}$, and a new label adds independent noise with
        mean 0 and standard deviation $\sigma = {sigma}$.

        At this input, find the `squared bias`, the `variance` (dividing by 4), and the expected
        squared `error` on a new label.
        """,
        answer={
            "squared bias": number_joining_hints(bias**2, 0.05, biases),
            "variance": number_joining_hints(variance, 0.05, variances),
            "error": number_joining_hints(miss + sigma**2, 0.05, errors),
        },
        solution=rf"""
        Start with the average prediction, $\bar h(x) = ({added(guesses)})/4 = {centre}$.

        Bias compares that average with the target, and its square is
        $({centre} - {num(centre - bias)})^2 {equals(bias**2)}$.

        Variance compares each prediction with the average, and ignores the target:

        $$\text{{var}}(x) = {mean_square(offsets)}.$$

        The noise adds $\sigma^2 {equals(sigma**2)}$, so the expected error is
        ${added([bias**2, variance, sigma**2])} {equals(miss + sigma**2)}$.
        """,
    )


@chapter.problem(points=3, section="Where the error lives", redraw=True)
def error_parts_across_inputs(rng: Generator) -> Problem | None:
    """Average over the inputs too."""
    slope, spread, far = whole(rng, 3, 7), whole(rng, 1, 2), whole(rng, 2, 4)
    sign = pick(rng, [-1, 1])
    xs, biases = [1, far], [sign * whole(rng, 1, 2), -sign * whole(rng, 1, 5)]
    targets = [slope * x - bias for x, bias in zip(xs, biases, strict=True)]
    squared = mean(bias**2 for bias in biases)
    spreads = [spread * x for x in xs]
    variance = mean(each**2 for each in spreads)
    added_up = "You added over the two inputs. Average over them."
    bias_mistakes = {
        "You averaged the bias over the inputs first, which lets it cancel. Square first.": (
            mean(biases) ** 2
        ),
        added_up: 2 * squared,
        "That is the whole error. The bias concerns only the average line.": squared + variance,
    }
    variance_mistakes = {
        "That is the variance of the slope. We want that of the predictions.": spread**2,
        added_up: 2 * variance,
        "When a slope is multiplied by an input, its variance grows by the input's square.": (
            spread**2 * mean(xs)
        ),
    }
    rows = [
        [x, f"{slope * x - each} or {slope * x + each}", slope * x, target]
        for x, each, target in zip(xs, spreads, targets, strict=True)
    ]
    return Problem(
        f"""
        An input is either 1 or {far}, with equal chance. The target has $f(1) = {targets[0]}$ and
        $f({far}) = {targets[1]}$. A learner fits a line $h(x) = ax$. Half of all training sets give
        it the slope $a = {slope - spread}$, and the other half give $a = {slope + spread}$.

        Find the learner's `squared bias` and its `variance`, each averaged over the input.
        """,
        answer={
            "squared bias": number_joining_hints(squared, 0.05, bias_mistakes),
            "variance": number_joining_hints(variance, 0.05, variance_mistakes),
        },
        solution=rf"""
        The mean slope is {slope}, so the average hypothesis is $\bar h(x) = {slope}x$. Stand at
        each input in turn.

        {table(["$x$", "Predictions", "Their average", "Target"], rows)}

        The average misses the target by ${biases[0]}$ and by ${biases[1]}$. Too high at one input
        does not make up for too low at the other, so square first:

        $$\text{{bias}}^2 = {mean_square(biases)}.$$

        Both predictions are {spreads[0]} away from their average at $x = 1$, and {spreads[1]} away
        at $x = {far}$, since a change of slope matters more far from the origin. So

        $$\text{{var}} = {mean_square(spreads)}.$$
        """,
    )


@chapter.problem(points=3, section="Four learners", redraw=True)
def shrink_or_average(rng: Generator) -> Problem | None:
    """Two ways to steady a learner."""
    target, variance, noise = whole(rng, 1, 6), 4 * whole(rng, 2, 10), whole(rng, 1, 4)
    centre, count = target + pick(rng, [-1, 1, 2]), pick(rng, [4, 5, 8, 10])
    if centre == 0:
        return None
    squared, new_squared = (centre - target) ** 2, (centre / 2 - target) ** 2
    halved = new_squared + variance / 4 + noise
    averaged = squared + variance / count + noise
    no_noise = "You left out the noise in the new label."
    halving = {
        "Halving a prediction halves its standard deviation. The variance falls further.": (
            halved + variance / 4
        ),
        "Halving moves the average prediction too, so the bias changes.": (
            squared + variance / 4 + noise
        ),
        "You halved the bias. Halve the average prediction, and compare it with the target.": (
            (squared + variance) / 4 + noise
        ),
        no_noise: halved - noise,
    }
    averaging = {
        "You divided the whole error. Averaging shrinks only one of its three parts.": (
            (squared + variance + noise) / count
        ),
        "Every fit has the same bias, so averaging cannot shrink it.": (
            (squared + variance) / count + noise
        ),
        no_noise: averaged - noise,
    }
    return Problem(
        rf"""
        At one input the target is {target}, and a new label has noise with mean 0 and variance
        $\sigma^2 = {noise}$. Over all training sets, a learner's prediction there has mean {centre}
        and variance {variance}. You try two cures, one at a time.

        Find the expected squared error on a new label if every prediction is `halved`. Then find it
        if, instead, the fits from {count} independent training sets are `averaged`.
        """,
        answer={
            "halved": number_joining_hints(halved, 0.05, halving),
            "averaged": number_joining_hints(averaged, 0.05, averaging),
        },
        solution=rf"""
        The error is $\text{{bias}}^2 + \text{{var}} + \sigma^2$. With no cure, that is
        ${squared} + {variance} + {noise} = {squared + variance + noise}$. Follow each part.

        Halving moves the mean prediction to {num(centre / 2)}, so the squared bias becomes
        $({num(centre / 2)} - {target})^2 {equals(new_squared)}$. Every distance from the mean is
        halved, so the variance is divided by 4. The error is
        ${added([new_squared, variance / 4, noise])} {equals(halved)}$.

        Averaging leaves the mean where it was, and divides the variance by {count}. The error is
        ${added([squared, variance / count, noise])} {equals(averaged)}$.

        Neither cure touches the noise. Averaging costs no bias, but needs {count} times the data.
        """,
    )


chapter.plot(
    "shrinkage_trade_off_plot",
    title="A little bias can pay",
    points=3,
    section="Four learners",
    prompt=r"""
    At one input the target is 2, and the noise has variance $\sigma^2 = 0.5$. A learner's
    prediction there has mean 2 and variance 1, so it has no bias. You multiply every prediction by
    a fixed number $c$.

    For $c$ from 0 to 1.2, plot the squared bias, the variance and the expected squared error on a
    new label, on one pair of labelled axes. Mark the lowest error.
    """,
    rubric={
        "The squared bias falls from 4 to 0 at $c = 1$, and the variance rises as $c^2$": 1,
        "The error is their sum plus 0.5": 0.5,
        "The lowest error is marked at $c = 0.8$, where it is 1.3": 1,
        "The axes and the curves are labelled": 0.5,
    },
    answer="""
    The new prediction has mean $2c$ and variance $c^2$, so the error is $(2c - 2)^2 + c^2 + 0.5$.
    It is lowest at $c = 0.8$, where it is 1.3. The unbiased learner, at $c = 1$, scores 1.5.

    ```python
    import matplotlib.pyplot as plt
    import numpy as np

    c = np.linspace(0, 1.2, 121)
    squared_bias, variance = (2 * c - 2) ** 2, c**2
    error = squared_bias + variance + 0.5
    plt.plot(c, squared_bias, label="Squared bias")
    plt.plot(c, variance, label="Variance")
    plt.plot(c, error, label="Expected error")
    plt.plot(c[error.argmin()], error.min(), "ko", label="Lowest error")
    plt.xlabel("Multiplier, c")
    plt.ylabel("Squared error")
    plt.legend()
    ```
    """,
)
