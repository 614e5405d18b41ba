"""Least squares, the hat matrix, and the errors that noise causes, in theory and by simulation."""

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, Estimate, Seed

chapter = Chapter(
    "learning_noise",
    number=6,
    title="Learning with noise",
    lesson="chapters/learning_noise.html",
    intro="""
    You will solve least squares and build its hat matrix. Then you will write down what the theory
    predicts, and a simulation that could prove it wrong.
    """,
)


# least_squares

LINE = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])


@chapter.exercise(
    points=2,
    section="A linear target with noise",
    example=(LINE, np.array([1.0, 2.0, 6.0])),
    forbid=["numpy.linalg.lstsq", "scipy.linalg.lstsq", "sklearn.linear_model.LinearRegression"],
    hint="""
    The normal equations have the form $Aw = b$, with a square matrix $A$. That is what
    `np.linalg.solve(A, b)` solves. Remember that `@` multiplies matrices, and `*` does not.
    """,
    explanation="""
    `solve` finds the weights without forming an inverse. Outside this exercise, prefer
    `np.linalg.lstsq`, which also copes with columns that are nearly or exactly dependent.
    """,
)
def least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    r"""Return the weights that make the sum of squared errors smallest.

    That sum is $\lVert y - Xw \rVert^2$. Just this once, find $w$ from the normal equations,
    $X^\top X w = X^\top y$.

    - `X` is a 2-D array of floats with `n` rows, one for each example, and `d` linearly independent
      columns, so `n >= d >= 1`. Use it as it is, without adding a column of ones.
    - `y` is a 1-D array of `n` labels.
    - Return a 1-D array of `d` weights.
    """
    return np.linalg.solve(X.T @ X, X.T @ y)


def inputs(rng: Generator, n: int, d: int) -> np.ndarray:
    """A matrix with correlated columns, so well conditioned that every sound method agrees."""
    while True:
        X = rng.uniform(-2, 3, (n, d)).round(1)
        if np.linalg.cond(X) < 10 and abs(X.T @ X).min() > 0.5:
            return X


def problems(rng: Generator, *shapes: tuple[int, int]) -> Cases:
    for n, d in shapes:
        yield inputs(rng, n, d), rng.uniform(-5, 5, n).round(1)


@least_squares.cases("there are several columns, and more rows than columns")
def tall(rng: Generator) -> Cases:
    yield LINE, np.array([1.0, 2.0, 6.0])
    yield from problems(rng, (3, 2), (4, 2), (5, 3), (8, 2), (9, 4), (15, 5))


@least_squares.cases("there is one column, or X is square")
def thin_or_square(rng: Generator) -> Cases:
    yield np.ones((2, 1)), np.array([9.0, 11.0])
    yield from problems(rng, (3, 1), (4, 1), (7, 1), (2, 2), (3, 3), (4, 4))


@least_squares.mistake("You return the fitted values, one for each row. We want the weights.")
def fitted_values(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X @ least_squares(X, y)


@least_squares.mistake("""Your results match taking the reciprocal of each entry. For an array,
    `** -1` and `1 /` work entry by entry, which is not the inverse of a matrix.""")
def reciprocal_entries(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return (X.T @ X) ** -1 @ X.T @ y


@least_squares.mistake("""Your results match fitting each column alone. The columns overlap in what
    they explain, so their weights must be found together.""")
def one_column_at_a_time(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X.T @ y / (X * X).sum(axis=0)


@least_squares.mistake("""Your function works only when `X` is square. With more rows than columns,
    Xw = y has no exact solution, so solve the normal equations instead.""")
def solves_exactly(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X, y)


@least_squares.mistake("Your results match multiplying by XᵀX. The formula needs its inverse.")
def not_inverted(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X.T @ X @ X.T @ y


@least_squares.right
def with_an_inverse(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.inv(X.T.dot(X)).dot(X.T).dot(y)


@least_squares.right
def with_qr(X: np.ndarray, y: np.ndarray) -> list[float]:
    q, r = np.linalg.qr(X)
    return np.linalg.solve(r, q.T @ y).tolist()


# hat_matrix


@chapter.exercise(
    points=2,
    section="The hat matrix",
    example=(LINE,),
    hint="""
    Write the shape under each factor of the formula. `np.linalg.solve(A, B)` gives $A^{-1} B$ also
    when `B` is a matrix. As a check, the trace of your answer should be `d`.
    """,
    explanation=r"""
    `solve` gives $(X^\top X)^{-1} X^\top$, the matrix that turns labels into weights. Multiplying
    by $X$ then turns weights into fitted values.
    """,
)
def hat_matrix(X: np.ndarray) -> np.ndarray:
    r"""Return the matrix that turns any labels into their least-squares fitted values.

    $$P_X = X (X^\top X)^{-1} X^\top$$

    - `X` is a 2-D array of floats with `n` rows and `d` linearly independent columns. Use it as it
      is, without adding a column of ones.
    - Return an array with `n` rows and `n` columns.
    """
    return X @ np.linalg.solve(X.T @ X, X.T)


@hat_matrix.cases("there are several columns, and more rows than columns")
def tall_inputs(rng: Generator) -> Cases:
    yield LINE
    for n, d in ((3, 2), (4, 2), (4, 3), (5, 2), (6, 4), (7, 3)):
        yield inputs(rng, n, d)


@hat_matrix.cases("there is one column, or X is square")
def thin_or_square_inputs(rng: Generator) -> Cases:
    yield np.ones((2, 1))
    for n, d in ((2, 1), (3, 1), (5, 1), (2, 2), (3, 3), (4, 4)):
        yield inputs(rng, n, d)


@hat_matrix.mistake("Your results match XXᵀ. The inverse of XᵀX belongs in the middle.")
def middle_missing(X: np.ndarray) -> np.ndarray:
    return X @ X.T


@hat_matrix.mistake("""Your matrix turns labels into weights. One more factor, on the left, turns
    those weights into fitted values.""")
def stops_at_weights(X: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X.T @ X, X.T)


@hat_matrix.mistake("""Your factors cancel, leaving a d by d identity. Check their order and the
    transposes: each row of `X` is one example.""")
def factors_cancel(X: np.ndarray) -> np.ndarray:
    return np.eye(X.shape[1])


@hat_matrix.mistake("""Your results match taking the reciprocal of each entry of XᵀX, which is not
    the inverse of the matrix.""")
def reciprocal_middle(X: np.ndarray) -> np.ndarray:
    return X @ (X.T @ X) ** -1 @ X.T


@hat_matrix.right
def from_a_basis(X: np.ndarray) -> np.ndarray:
    q, _ = np.linalg.qr(X)
    return q @ q.T


@hat_matrix.right
def by_experiment(X: np.ndarray) -> np.ndarray:
    return np.column_stack([X @ least_squares(X, labels) for labels in np.eye(len(X))])


# expected_errors


@chapter.exercise(
    points=2,
    section="Where the noise goes",
    example=(20, 10, 1.0),
    hint="""
    `sigma` is the standard deviation of the noise, and the variance is its square. Work that out
    once, and use it in all three errors.
    """,
    explanation="""
    The first two errors lie the same distance either side of the noise floor. The third is always
    the largest, because its fraction has the smaller denominator.
    """,
)
def expected_errors(n: int, d: int, sigma: float) -> tuple[float, float, float]:
    """Return the three expected errors of least squares on a linear target with noise.

    - `n` is the number of training rows and `d` the number of weights, with `d >= 1` and
      `n > d + 1`.
    - `sigma` is the **standard deviation** of the noise, 0 or more.
    - Return three expected mean squared errors, in this order: on the training labels; on fresh
      labels at the same inputs; and at new inputs, when all inputs come from one Gaussian
      distribution with mean 0.
    - Each is the variance of the noise times a factor. In the same order, the factors are
      `1 - d / n`, `1 + d / n` and `1 + d / (n - d - 1)`.
    """
    floor = sigma**2
    return floor * (1 - d / n), floor * (1 + d / n), floor * (1 + d / (n - d - 1))


@expected_errors.cases("sigma is 1")
def unit_noise(rng: Generator) -> Cases:
    yield from [(4, 1, 1.0), (4, 2, 1.0), (20, 10, 1.0)]
    for d in (1, 3, 6, 12):
        yield d + int(rng.integers(2, 40)), d, 1.0


@expected_errors.cases("sigma is not 1")
def other_noise(rng: Generator) -> Cases:
    yield from [(4, 2, 3.0), (10, 3, 0.0), (10, 5, 0.5)]
    for d in (1, 2, 4, 8, 15):
        yield d + int(rng.integers(2, 40)), d, round(rng.uniform(1.1, 4), 1)


@expected_errors.mistake("Your results scale with sigma. Squared errors scale with its square.")
def sigma_not_squared(n: int, d: int, sigma: float) -> tuple:
    return expected_errors(n, d, sigma**0.5)


@expected_errors.mistake(
    """Your last two errors are equal. New inputs cost more than new labels at the old inputs, and
    have a formula of their own.""",
    section="New inputs cost more",
)
def new_inputs_as_old(n: int, d: int, sigma: float) -> tuple:
    e_in, e_out, _ = expected_errors(n, d, sigma)
    return e_in, e_out, e_out


@expected_errors.mistake(
    "Your third error divides by n - d. Look again at that denominator.",
    section="New inputs cost more",
)
def denominator_too_large(n: int, d: int, sigma: float) -> tuple:
    return *expected_errors(n, d, sigma)[:2], sigma**2 * (1 + d / (n - d))


@expected_errors.mistake(
    "Your third error divides by n alone. Put brackets around the whole denominator.",
    section="New inputs cost more",
)
def brackets_missing(n: int, d: int, sigma: float) -> tuple:
    return *expected_errors(n, d, sigma)[:2], sigma**2 * (1 + d / n - d - 1)


@expected_errors.mistake("""Your first two errors are the wrong way round. Fitting noise lowers the
    training error, and raises the error on fresh labels.""")
def signs_swapped(n: int, d: int, sigma: float) -> tuple:
    e_in, e_out, e_new = expected_errors(n, d, sigma)
    return e_out, e_in, e_new


@expected_errors.mistake("""Your results match d + 1 weights. Here `d` already counts them all, so
    add nothing for an intercept.""")
def one_more_weight(n: int, d: int, sigma: float) -> tuple[float, float, float]:
    return expected_errors(n, d + 1, sigma)


@expected_errors.right
def from_the_gap(n: int, d: int, sigma: float) -> list[float]:
    e_in = sigma * sigma * (n - d) / n
    return [e_in, e_in + 2 * sigma * sigma * d / n, sigma * sigma * (n - 1) / (n - d - 1)]


@expected_errors.right
def as_an_array(n: int, d: int, sigma: float) -> np.ndarray:
    return sigma**2 * (1 + d / np.array([-n, n, n - d - 1]))


# simulate_errors


@chapter.exercise(
    points=4,
    section="Learning curves",
    example=(LINE, np.array([1.0, 2.0]), 1.0, 1000, Seed(0)),
    time_factor=4,  # A scikit-learn fit in every run is slow, but right.
    hint="""
    `rng.normal(0, sigma, n)` draws one set of noise. Each run needs two sets and only one fit.
    Either `least_squares` or `hat_matrix` will give you the fitted values.
    """,
    explanation="""
    The inputs never change, so one hat matrix fits every run. It is symmetric, so it can multiply a
    table with one run in each row from the right. The same fitted values are then scored twice.
    """,
    equivalent={
        "labels = signal - rng.normal(0, sigma, (runs, len(X)))": "The noise is symmetric.",
        "fresh = signal - rng.normal(0, sigma, (runs, len(X)))": "The noise is symmetric.",
    },
)
def simulate_errors(
    X: np.ndarray, w_true: np.ndarray, sigma: float, runs: int, rng: Generator
) -> tuple[float, float]:
    """Estimate, by simulation, the training error of least squares and its error on fresh labels.

    In each run, make training labels by adding new Gaussian noise to `X @ w_true`, and fit them by
    least squares. Find the mean squared error of that fit on those labels. Then label the same
    inputs again, with more new noise, and find the mean squared error of the same fit on the fresh
    labels.

    - `X` has `n` rows and `d` linearly independent columns, and `w_true` is a 1-D array of `d`
      weights.
    - The noise has mean 0 and **standard deviation** `sigma`. `runs` is a positive integer.
    - `rng` is a NumPy `Generator`. Draw from it in any order: answers are judged within sampling
      error.
    - Return the pair `(e_in, e_out)`, each averaged over the runs.
    """
    signal = X @ w_true
    labels = signal + rng.normal(0, sigma, (runs, len(X)))
    fresh = signal + rng.normal(0, sigma, (runs, len(X)))
    fitted = labels @ hat_matrix(X)
    return np.mean((fitted - labels) ** 2), np.mean((fitted - fresh) ** 2)


@simulate_errors.accept
def within_sampling_error(
    X: np.ndarray, w_true: np.ndarray, sigma: float, runs: int, rng: Seed
) -> Estimate:
    """Allow eight standard errors.

    In units of sigma² / n, one run's training error is chi-squared with n - d degrees of freedom.
    Its fresh error is another such, plus twice a chi-squared with d.
    """
    n, d = X.shape
    unit, variances = sigma**2 / n, 2 * np.array([n - d, n + 3 * d])
    # At n = d the training error is 0 but for rounding, which needs a margin too.
    margins = np.maximum(8 * unit * np.sqrt(variances / runs), 1e-9)
    return Estimate((unit * (n - d), unit * (n + d)), margins)


def experiments(rng: Generator, *settings: tuple[int, int, float]) -> Cases:
    for n, d, sigma in settings:
        w_true = rng.uniform(1, 4, d).round(1)
        yield inputs(rng, n, d), w_true, sigma, 1000, Seed(int(rng.integers(2**31)), must_draw=True)


@simulate_errors.cases("sigma is 1")
def unit_experiments(rng: Generator) -> Cases:
    yield (
        np.ones((2, 1)),
        np.array([10.0]),
        1.0,
        1000,
        Seed(int(rng.integers(2**31)), must_draw=True),
    )
    yield from experiments(rng, (4, 2, 1.0), (3, 3, 1.0), (8, 2, 1.0), (10, 4, 1.0))


@simulate_errors.cases("sigma is not 1")
def other_experiments(rng: Generator) -> Cases:
    small, large = round(rng.uniform(0.2, 0.6), 1), round(rng.uniform(2.1, 4), 1)
    yield from experiments(rng, (3, 1, 2.0), (4, 3, small), (6, 2, large), (12, 3, small))


@simulate_errors.mistake("""Your two errors are alike, so the fit has seen the labels that it is
    scored on. Draw new noise for the fresh labels, and do not fit again.""")
def fresh_labels_seen(
    X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator
) -> tuple:
    e_in, _ = simulate_errors(X, w, sigma, runs, rng)
    return e_in, e_in


@simulate_errors.mistake("""Your second error compares the fit with the noiseless signal. Fresh
    labels have noise of their own.""")
def no_fresh_noise(X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator) -> tuple:
    noise = rng.normal(0, sigma, (runs, len(X)))
    fitted = noise @ hat_matrix(X)
    return np.mean((noise - fitted) ** 2), np.mean(fitted**2)


@simulate_errors.mistake("""Your noise has standard deviation sigma². `rng.normal` takes the
    standard deviation, and not the variance.""")
def variance_as_scale(
    X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator
) -> tuple:
    return simulate_errors(X, w, sigma**2, runs, rng)


@simulate_errors.mistake("Your noise always has standard deviation 1. It should be `sigma`.")
def sigma_ignored(X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator) -> tuple:
    return simulate_errors(X, w, 1.0, runs, rng)


@simulate_errors.mistake("Your results match sums over the rows. Each error is a mean over them.")
def summed_over_rows(
    X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator
) -> tuple:
    return tuple(len(X) * error for error in simulate_errors(X, w, sigma, runs, rng))


@simulate_errors.mistake("""Your fresh labels seem to hold two lots of noise. Add the new noise to
    `X @ w_true`, not to the training labels.""")
def noise_on_noise(
    X: np.ndarray, w_true: np.ndarray, sigma: float, runs: int, rng: Generator
) -> tuple[float, float]:
    e_in, _ = simulate_errors(X, w_true, sigma, runs, rng)
    return e_in, e_in + np.mean(rng.normal(0, sigma, (runs, len(X))) ** 2)


@simulate_errors.right
def one_run_at_a_time(
    X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator
) -> list:
    totals = np.zeros(2)
    for _ in range(runs):
        y, fresh = X @ w + sigma * rng.standard_normal((2, len(X)))
        fitted = X @ least_squares(X, y)
        totals += np.mean((fitted - y) ** 2), np.mean((fitted - fresh) ** 2)
    return list(totals / runs)


@simulate_errors.right
def runs_as_columns(X: np.ndarray, w: np.ndarray, sigma: float, runs: int, rng: Generator) -> tuple:
    fresh, y = rng.spawn(1)[0].normal((X @ w)[:, None], sigma, (2, len(X), runs))
    fitted = X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.square(y - fitted).mean(), np.square(fresh - fitted).mean()


@chapter.finale
def learning_curves() -> None:
    """Does the theory survive your simulation?

    The curves come from your formulas and the marks from your experiments, for ten weights. The
    theorem says that the true weights and the inputs make no difference to the first two errors.
    Change them, and see. Then try to break it with a different `d` or `sigma`.
    """
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    d, sigma = 10, 1.0
    sizes = range(2 * d, 10 * d, 5)
    theory = np.array([expected_errors(n, d, sigma) for n in sizes]).T
    tables = [rng.normal(size=(n, d)) for n in sizes]
    measured = np.array([simulate_errors(X, np.ones(d), sigma, 500, rng) for X in tables]).T

    _, ax = plt.subplots(figsize=(6.4, 3.8), layout="constrained")
    ax.plot(sizes, theory[2], ":", color="C3", label="New inputs (theory only)")
    for row, marker, name in ((1, "^", "Fresh labels"), (0, "o", "Training labels")):
        ax.plot(sizes, theory[row], color=f"C{row}")
        ax.plot(sizes, measured[row], marker, color=f"C{row}", label=name)
    ax.axhline(sigma**2, color="grey", linestyle="--", label="Noise floor")
    ax.set(xlabel="Training rows", ylabel="Mean squared error")
    ax.legend()
    plt.show()
