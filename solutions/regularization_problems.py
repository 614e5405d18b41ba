"""Pencil-and-paper problems on ridge regression, its effective size, and the lasso."""

import numpy as np
from numpy.random import Generator

from autograder.author import Chapter, Number, Problem, table

chapter = Chapter(
    "regularization_problems",
    number=6.5,
    title="Regularization",
    lesson="chapters/regularization.html",
    optional=True,
    intro="""
    Shrink some weights, count what is left of them, and see one vanish, all with pencil and
    calculator. Keep at least three decimals as you go. The data is made up.
    """,
)


@chapter.problem(points=2, section="Ridge regression", redraw=True)
def ridge_slope_by_hand(rng: Generator) -> Problem:
    """Shrink a slope."""
    x = np.sort(rng.choice(np.arange(1, 6), 3, replace=False))
    y, penalty = 2 * x + rng.integers(-1, 5, 3), rng.integers(2, 13)
    top, reach = x @ y, x @ x
    slope = top / (reach + penalty)
    products = " + ".join(rf"{a} \times {b}" for a, b in zip(x, y, strict=True))
    return Problem(
        rf"""
        Fit $h(x) = wx$ to these three points by minimizing
        $\sum_i (y_i - w x_i)^2 + {penalty} w^2$. What is $w$?

        {table(["$x$", "$y$"], zip(x, y, strict=True))}
        """,
        answer=Number(
            slope,
            within=0.005,
            mistakes={
                top / reach: "That is the least-squares slope. The penalty should shrink it.",
                top / (reach + 3 * penalty): "Add the penalty once, and not once for each point.",
                top / (reach + 2 * penalty): """The penalty is doubled. Both terms gain a factor of
                    2 when you differentiate, so it cancels.""",
                top / (reach + penalty**2): "Only the weight is squared, and not the penalty.",
            },
        ),
        solution=rf"""
        Setting the derivative to zero gives $w = \sum_i x_i y_i / (\sum_i x_i^2 + \lambda)$. Here
        $\sum_i x_i y_i = {products} = {top}$ and $\sum_i x_i^2 = {reach}$, so

        $$w = \frac{{{top}}}{{{reach} + {penalty}}} = {slope:.3f}.$$

        Least squares would give {top / reach:.3f}. Ridge keeps a share
        ${reach}/{reach + penalty}$ of that.
        """,
    )


@chapter.problem(points=3, section="The effective number of weights", redraw=True)
def ridge_gap_from_eigenvalues(rng: Generator) -> Problem:
    """How many weights are left?"""
    reach = np.array([10 * rng.integers(4, 13), rng.integers(8, 25), rng.integers(1, 5)])
    penalty, n, sigma = rng.integers(4, 16), 5 * rng.integers(2, 6), rng.integers(3, 6)
    shares = reach / (reach + penalty)
    size, each = shares.sum(), 2 * sigma**2 / n
    fractions = " + ".join(rf"\frac{{{m}}}{{{m + penalty}}}" for m in reach)
    return Problem(
        rf"""
        Ridge regression fits 3 weights to {n} rows, with a penalty of {penalty}. The eigenvalues of
        $X^\top X$ are {reach[0]}, {reach[1]} and {reach[2]}. The noise in the labels has standard
        deviation {sigma}.

        Find the effective number of weights. Then find the expected gap: the mean squared error on
        fresh labels at the same inputs, less that on the training labels.
        """,
        answer={
            "weights": Number(
                size,
                within=0.005,
                mistakes={
                    3: "That is the count with no penalty. Each direction now counts for less.",
                    3 - size: "That is what the penalty takes away. Put the eigenvalue on top.",
                    reach.sum() / (reach.sum() + penalty): """Each eigenvalue has a fraction of its
                        own. Add up the fractions, and not the eigenvalues.""",
                },
            ),
            "gap": Number(
                each * size,
                within=0.04,
                mistakes={
                    each * 3: "That is the gap of least squares. Use the effective number.",
                    each * size / 2: "That is half of the gap. The formula has a factor of 2.",
                    each * size / sigma: "Square the standard deviation to get the variance.",
                },
            ),
        },
        solution=rf"""
        Each direction counts for $m_j / (m_j + \lambda)$ of a weight:

        $$d_\text{{eff}} = {fractions} = {size:.3f}.$$

        The first counts for {shares[0]:.2f}, and the last for only {shares[2]:.2f}, because the
        penalty acts most where the inputs reach least. The gap is

        $$\frac{{2 \sigma^2 d_\text{{eff}}}}{{n}}
        = \frac{{2 \times {sigma**2} \times {size:.3f}}}{{{n}}} = {each * size:.2f}.$$

        With no penalty it would be {each * 3:.2f}.
        """,
    )


@chapter.problem(points=3, section="Trading variance for bias", redraw=True)
def shrunken_mean_error(rng: Generator) -> Problem | None:
    """Does shrinking pay?"""
    n, penalty = rng.integers(2, 9), rng.integers(1, 7)
    truth, sigma = rng.integers(2, 7), rng.integers(3, 9)
    kept = n / (n + penalty)
    bias2, plain = ((1 - kept) * truth) ** 2, sigma**2 / n
    variance, best = kept**2 * plain, sigma**2 / truth**2
    if np.isclose(bias2 + variance, plain, atol=0.05):
        return None
    return Problem(
        rf"""
        A quantity has the true value {truth}. You take {n} independent readings of it, each with
        noise of mean 0 and standard deviation {sigma}. Ridge regression on a column of ones, with a
        penalty of {penalty}, estimates it as the sum of the readings divided by ${n} + {penalty}$.

        Find the squared bias and the variance of this estimate.
        """,
        answer={
            "squared_bias": Number(
                bias2,
                within=0.05,
                mistakes={
                    0: "The plain mean has no bias, but this estimate is pulled towards zero.",
                    (1 - kept) * truth: "That is the size of the bias. Now square it.",
                },
            ),
            "variance": Number(
                variance,
                within=0.05,
                mistakes={
                    plain: "That is the variance of the plain mean. Shrinking reduces it.",
                    kept * plain: "Dividing by a number divides the variance by its square.",
                    variance / sigma: "Square the standard deviation to get a reading's variance.",
                },
            ),
        },
        solution=rf"""
        Each reading has mean {truth} and variance {sigma**2}. For independent readings both add up,
        so the sum has mean {n * truth} and variance {n * sigma**2}.

        The estimate therefore has mean ${n * truth}/{n + penalty} = {kept * truth:.3f}$, and its
        squared bias is $({kept * truth:.3f} - {truth})^2 \approx {bias2:.2f}$. Its variance is
        ${n * sigma**2}/{n + penalty}^2 = {variance:.2f}$.

        The two add up to {bias2 + variance:.2f}, against {plain:.2f} for the plain mean, so this
        penalty {"pays" if bias2 + variance < plain else "is too large"}. The best one is the
        variance of the noise over the square of the true value,
        ${sigma**2}/{truth**2} \approx {best:.2f}$.
        """,
    )


@chapter.problem(points=2, section="The lasso", redraw=True)
def lasso_weight_by_hand(rng: Generator) -> Problem:
    """When does a weight vanish?"""
    reach, top, penalty = rng.integers(4, 13), rng.integers(12, 41), 2 * rng.integers(2, 10)
    weight = (top - penalty / 2) / reach
    return Problem(
        rf"""
        One feature has $\sum_i x_i^2 = {reach}$ and $\sum_i x_i y_i = {top}$. The lasso minimizes
        $\sum_i (y_i - w x_i)^2 + \lambda \lvert w \rvert$.

        Find its weight when $\lambda = {penalty}$. (For $w > 0$, you can differentiate the cost as
        usual.) Then find the smallest penalty at which the weight is exactly 0.
        """,
        answer={
            "weight": Number(
                weight,
                within=0.005,
                mistakes={
                    top
                    / (reach + penalty): "That is ridge, which charges for the weight's square.",
                    (top - penalty) / reach: """The derivative of the misfit has a factor of 2, and
                        that of the charge does not.""",
                    top / reach: "That is the least-squares weight. The penalty should shrink it.",
                },
            ),
            "penalty": Number(
                float(2 * top),
                within=0.05,
                mistakes={top: "That is half. The derivative of the misfit has a factor of 2."},
            ),
        },
        solution=rf"""
        Apart from a constant, the cost is ${reach} w^2 - {2 * top} w + \lambda \lvert w \rvert$. A
        negative weight makes all three terms positive, so it is worse than 0. For $w > 0$ the
        derivative is ${2 * reach} w - {2 * top} + \lambda$, which is zero at

        $$w = \frac{{{2 * top} - \lambda}}{{{2 * reach}}}.$$

        With $\lambda = {penalty}$ that is {weight:.3f}. Where ridge divides, the lasso subtracts,
        and so it can reach zero. From $\lambda = {2 * top}$ on, the cost rises on both sides of
        $w = 0$, and the weight stays there.
        """,
    )


chapter.written(
    "review_a_ridge_study",
    title="Review a study",
    section="Choosing the penalty",
    points=4,
    prompt="""
    A classmate predicts house prices from floor area in square metres, distance to a station in
    kilometres, and 40 other columns, with 80 houses for training. They run ridge regression on the
    columns as they are, with penalties of 0, 1, 2 and 3. They keep the penalty with the lowest
    training error, which is 0, and conclude that regularization does not help here.

    In about 150 words, explain three faults in this study, and describe a sound one.
    """,
    rubric={
        "Training error is always lowest with no penalty, so the result says nothing": 1,
        "Without standardizing, the units decide how much each feature is penalized": 1,
        "The penalties are too close together, and should span several powers of ten": 1,
        "Cross-validates with the scaling inside each fold, and tests once on unseen houses": 1,
    },
    answer="""
    First, the result was certain in advance. Least squares minimizes the training error, so a
    penalty of 0 always wins on it. A penalty is meant to help on new houses, and with 42 features
    for 80 rows there is a lot of variance for it to remove.

    Second, the columns are in different units. A feature with large values needs only a small
    weight, and all but escapes the penalty, while one with small values is charged heavily.

    Third, penalties from 1 to 3 are nearly the same setting. The best one could be a hundred times
    as large, or as small.

    I would put a scaler and ridge into one pipeline, with a free intercept, so that each fold is
    scaled by its own training rows. I would choose among penalties from 0.001 to 10,000 by shuffled
    cross-validation, and then compare the winner with least squares, once, on houses that played no
    part in the choice.
    """,
)
