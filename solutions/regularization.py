"""Ridge regression: its cost, its weights, its effective size, and tools to choose its penalty."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter

chapter = Chapter(
    "regularization",
    number=6.5,
    title="Regularization",
    lesson="chapters/regularization.html",
    optional=True,
    intro="""
    You will write the cost that ridge regression minimizes, find its minimum, and count the weights
    that it really uses. Then you will scale the features and score a penalty, ready for real data.
    """,
)

Pair = tuple[np.ndarray, np.ndarray]
TWO_ROWS, TWO_LABELS = np.array([[1.0, 0.5], [1.0, 1.0]]), np.array([1.0, 0.0])
LINE = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
READY_MADE = [
    "sklearn.linear_model.Ridge",
    "sklearn.linear_model.RidgeCV",
    "sklearn.linear_model.ridge_regression",
]


def inputs(rng: Generator, n: int, d: int) -> np.ndarray:
    """A matrix with correlated columns, so well conditioned that every sound method agrees."""
    while True:
        X = rng.uniform(-2, 3, (n, d)).round(1)
        if abs(X).min() > 0 and np.linalg.cond(X) < 10 and abs(X.T @ X).min() > 0.205:
            return X


def numbers(rng: Generator, count: int) -> np.ndarray:
    return (rng.uniform(1.1, 5, count) * rng.choice([-1, 1], count)).round(1)


def some_penalty(rng: Generator) -> float:
    """Never 0 or 1, where a penalty equals its own square."""
    return float(rng.choice([0.3, 0.5, 2.0, 3.0, 5.0, 10.0]))


def problems(rng: Generator, *shapes: tuple[int, int]) -> Cases:
    for n, d in shapes:
        yield inputs(rng, n, d), numbers(rng, n), some_penalty(rng)


# ridge_cost


@chapter.exercise(
    points=1,
    section="A price on large weights",
    example=(TWO_ROWS, TWO_LABELS, np.array([2.0, -2.0]), 1.0),
    hint="""
    `y - X @ w` holds the residuals. The squared length of a vector is the sum of the squares of its
    entries, with no square root.
    """,
    explanation="""
    The product of a vector with itself is its squared length. Both terms are sums and not means, so
    the same penalty counts for less as the rows grow in number.
    """,
)
def ridge_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    r"""Return the cost that ridge regression gives to the weights `w`.

    $$J(w) = \lVert y - Xw \rVert^2 + \lambda \lVert w \rVert^2$$

    - `X` is a 2-D array of floats with `n` rows and `d` columns. `y` is a 1-D array of `n` labels,
      and `w` is a 1-D array of `d` weights. Every weight is penalized.
    - `penalty` is $\lambda$, which is 0 or more.
    - Return one number.
    """
    residuals = y - X @ w
    return residuals @ residuals + penalty * (w @ w)


@ridge_cost.cases("the penalty is above 0")
def penalized(rng: Generator) -> Cases:
    yield LINE, np.array([1.0, 2.0, 6.0]), np.array([1.0, 2.0]), 3.0
    for X, y, penalty in problems(rng, (2, 1), (2, 2), (2, 3), (4, 2), (6, 3)):
        yield X, y, numbers(rng, X.shape[1]), penalty


@ridge_cost.cases("the penalty is 0")
def unpenalized(rng: Generator) -> Cases:
    for X, y, _ in problems(rng, (2, 1), (3, 2), (5, 3)):
        yield X, y, numbers(rng, X.shape[1]), 0.0


@ridge_cost.mistake("Your results use the mean of the squared residuals. The cost has their sum.")
def mean_misfit(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    return np.mean((y - X @ w) ** 2) + penalty * (w @ w)


@ridge_cost.mistake("""Your results charge for the absolute values of the weights, as the lasso
    does. Ridge charges for their squares.""")
def absolute_weights(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    return ridge_cost(X, y, w, 0) + penalty * abs(w).sum()


@ridge_cost.mistake("""Your results use the lengths of the two vectors. `np.linalg.norm` takes a
    square root, and the cost needs the squared lengths.""")
def lengths_not_squared(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    return float(np.linalg.norm(y - X @ w) + penalty * np.linalg.norm(w))


@ridge_cost.mistake("""Your results add up the weights and then square the total, so that opposite
    weights cancel. Square each one first.""")
def total_weight_squared(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    return ridge_cost(X, y, w, 0) + penalty * w.sum() ** 2


@ridge_cost.mistake("Your results leave the first weight free. Here every weight is penalized.")
def first_weight_not_charged(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    return ridge_cost(X, y, w, penalty) - penalty * w[0] ** 2


@ridge_cost.right
def with_norms(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    return float(np.linalg.norm(X.dot(w) - y) ** 2 + penalty * np.linalg.norm(w) ** 2)


@ridge_cost.right
def term_by_term(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float) -> float:
    misfit = sum((label - sum(row * w)) ** 2 for row, label in zip(X, y, strict=True))
    return misfit + sum(penalty * weight**2 for weight in w)


# ridge


@chapter.exercise(
    points=3,
    section="Ridge regression",
    example=(TWO_ROWS, TWO_LABELS, 0.1),
    forbid=READY_MADE,
    hint="""
    Start from the normal equations, and add the penalty to the diagonal only. `np.eye(d)` is the
    identity matrix, and `np.linalg.solve(A, b)` solves $Aw = b$.
    """,
    explanation="""
    The identity has one row for each weight, so its size is the number of columns. A penalty above
    0 makes the matrix invertible whatever `X` is, so no case needs special care.
    """,
)
def ridge(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    r"""Return the weights that minimize the cost of ridge regression.

    That cost is $\lVert y - Xw \rVert^2 + \lambda \lVert w \rVert^2$, and `penalty` is $\lambda$.

    - `X` is a 2-D array of floats with `n` rows and `d` columns. Use it as it is: add no intercept,
      and do not centre or scale it. Every weight is penalized.
    - `y` is a 1-D array of `n` labels.
    - `penalty` is 0 or more. If it is 0, the columns are linearly independent. Otherwise they need
      not be, and there may be more columns than rows.
    - Return a 1-D array of `d` weights.
    """
    identity = np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + penalty * identity, X.T @ y)


@ridge.cases("the columns are independent, and the penalty is above 0")
def independent(rng: Generator) -> Cases:
    yield np.array([[1.0], [2.0]]), np.array([1.0, 3.0]), 2.0
    yield TWO_ROWS, TWO_LABELS, 1.0
    yield from problems(rng, (3, 1), (3, 2), (3, 3), (6, 2), (12, 5))


@ridge.cases("a column is repeated, or there are more columns than rows")
def dependent(rng: Generator) -> Cases:
    yield np.array([[1.0, 2.0]]), np.array([7.0]), 2.0
    yield from problems(rng, (2, 3), (3, 5))
    for X, y, penalty in problems(rng, (3, 1), (5, 2)):
        yield np.column_stack([X, X[:, 0]]), y, penalty


@ridge.cases("the penalty is 0, or very small")
def barely_penalized(rng: Generator) -> Cases:
    for X, y, _ in problems(rng, (2, 1), (3, 2), (6, 3)):
        yield X, y, 0.0
        yield X, y, 0.02


@ridge.mistake("""Your results add the penalty to every entry of XᵀX. It belongs on the diagonal
    only, so multiply it by an identity matrix.""")
def added_everywhere(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return np.linalg.solve(X.T @ X + penalty, X.T @ y)


@ridge.mistake("""Your results match a penalty that is n times too large, as if the cost used the
    mean squared error. It uses the sum.""")
def penalty_times_rows(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return ridge(X, y, len(X) * penalty)


@ridge.mistake("""Your results match the square of the penalty. In the cost, only the weights are
    squared. If you add made-up rows, they need the square root of the penalty.""")
def penalty_squared(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return ridge(X, y, penalty**2)


@ridge.mistake("""Your results match twice the penalty. Both terms of the cost gain a factor of 2
    when you differentiate, so it cancels.""")
def penalty_doubled(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return ridge(X, y, 2 * penalty)


@ridge.mistake("""Your results match half of the penalty. Both terms of the cost gain a factor of 2
    when you differentiate, so it cancels.""")
def penalty_halved(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return ridge(X, y, penalty / 2)


@ridge.mistake("""Your results leave the first weight free, as if it were an intercept. Here every
    weight is penalized.""")
def first_weight_free(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    charged = np.arange(X.shape[1]) > 0
    return np.linalg.solve(X.T @ X + penalty * np.diag(charged), X.T @ y)


@ridge.mistake("Your results match least squares, whatever the penalty. It has to enter the fit.")
def penalty_ignored(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return np.linalg.lstsq(X, y)[0]


@ridge.right
def with_made_up_rows(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    d = X.shape[1]
    rows = np.vstack([X, np.sqrt(penalty) * np.eye(d)])
    return np.linalg.lstsq(rows, np.append(y, np.zeros(d)))[0]


@ridge.right
def direction_by_direction(X: np.ndarray, y: np.ndarray, penalty: float) -> list[float]:
    u, s, vt = np.linalg.svd(X, full_matrices=False)
    return (vt.T @ (s / (s**2 + penalty) * (u.T @ y))).tolist()


# effective_weights


@chapter.exercise(
    points=2,
    section="The effective number of weights",
    example=(TWO_ROWS, 1.0),
    hint="""
    Build the hat matrix and use `np.trace`. Or get the eigenvalues of $X^\\top X$ from
    `np.linalg.eigvalsh`, and add up the lesson's fractions. With no penalty you should get `d`.
    """,
    explanation="""
    Each eigenvalue gives a share between 0 and 1, and the shares add up to the trace. This way
    needs only a `d` by `d` matrix, while the hat matrix has a row and a column for every example.
    """,
)
def effective_weights(X: np.ndarray, penalty: float) -> float:
    r"""Return the effective number of weights of ridge regression: the trace of its hat matrix.

    $$d_\text{eff} = \operatorname{tr}\big(X (X^\top X + \lambda I)^{-1} X^\top\big)$$

    - `X` is a 2-D array of floats, to be used as it is.
    - `penalty` is $\lambda$, which is 0 or more. If it is 0, the columns are linearly independent.
    - Return one number, unrounded.
    """
    reach = np.linalg.eigvalsh(X.T @ X)
    return np.sum(reach / (reach + penalty))


@effective_weights.cases("the columns are independent")
def independent_inputs(rng: Generator) -> Cases:
    yield np.array([[1.0], [2.0]]), 3.0
    yield LINE, 0.0
    yield from ((X, penalty) for X, _, penalty in independent(rng))


@effective_weights.cases("a column is repeated, or there are more columns than rows")
def dependent_inputs(rng: Generator) -> Cases:
    yield from ((X, penalty) for X, _, penalty in dependent(rng))


@effective_weights.inherits(ridge, "added_everywhere", "penalty_times_rows", "penalty_squared")
def from_a_wrong_fit(wrong: Callable, X: np.ndarray, penalty: float) -> float:
    return np.trace(X @ wrong(X, np.eye(len(X)), penalty))


@effective_weights.mistake("""Your results treat each column alone, using the diagonal of XᵀX.
    Columns that overlap share their weights, so the sum needs the eigenvalues.""")
def diagonal_for_eigenvalues(X: np.ndarray, penalty: float) -> float:
    reach = np.sum(X**2, axis=0)
    return np.sum(reach / (reach + penalty))


@effective_weights.mistake("""Your results use the singular values of X as they are. The eigenvalues
    of XᵀX are their squares.""")
def singular_values_unsquared(X: np.ndarray, penalty: float) -> float:
    reach = np.linalg.svd(X, compute_uv=False)
    return np.sum(reach / (reach + penalty))


@effective_weights.mistake("""Your results add up every entry of the hat matrix. The trace is the
    sum of its diagonal.""")
def every_entry(X: np.ndarray, penalty: float) -> float:
    return np.sum(X @ ridge(X, np.eye(len(X)), penalty))


@effective_weights.right
def from_the_hat_matrix(X: np.ndarray, penalty: float) -> float:
    return np.trace(X @ np.linalg.inv(X.T @ X + penalty * np.identity(len(X.T))) @ X.T)


@effective_weights.right
def by_raising_each_label(X: np.ndarray, penalty: float) -> float:
    return sum(X[i] @ ridge(X, labels, penalty) for i, labels in enumerate(np.eye(len(X))))


# standardize_features


@chapter.exercise(
    points=2,
    section="Scale the features first",
    example=(np.array([[1.0, 100.0], [3.0, 500.0]]), np.array([[4.0, 200.0]])),
    forbid=["sklearn.preprocessing.StandardScaler"],
    hint="""
    `mean` and `std` with `axis=0` give one number for each column. Work them out once, and use them
    twice. Deal with a standard deviation of 0 before you divide.
    """,
    explanation="""
    The new rows go through the very same sum as the training rows, so a weight means the same for
    both, and nothing about them leaks into the fit. Their own means need not come out as 0.
    """,
)
def standardize_features(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    """Standardize two tables, using the means and standard deviations of the first.

    From each column of both tables, subtract that column's mean in `X_train`, and then divide by
    its standard deviation in `X_train`. Use the standard deviation that `np.std` gives by default,
    which divides by the number of rows.

    - `X_train` and `X_new` are 2-D arrays of floats with the same columns, and at least one row.
    - If a column of `X_train` has a standard deviation of 0, subtract its mean but do not divide.
    - Return the two new arrays, with the training rows first.
    """
    centre, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread = np.where(spread == 0, 1, spread)
    return (X_train - centre) / spread, (X_new - centre) / spread


def tables(rng: Generator, n: int, new: int, d: int) -> Pair:
    """Columns in different units, in which no value is repeated."""
    columns = [rng.choice(np.arange(1.0, 30), n + new, replace=False) * 4**j for j in range(d)]
    both = np.transpose(columns) / 2
    return both[:n], both[n:]


@standardize_features.cases("every column varies")
def varied_columns(rng: Generator) -> Cases:
    yield np.array([[1.0], [5.0]]), np.array([[7.0], [9.0]])
    yield np.array([[0.0, 1.0], [0.5, 3.0]]), np.array([[1.0, 2.0]])
    for shape in ((3, 2, 2), (3, 3, 3), (5, 1, 2), (6, 4, 3)):
        yield tables(rng, *shape)


@standardize_features.cases("a column of the training rows is constant")
def constant_column(rng: Generator) -> Cases:
    yield np.array([[2.0, 1.0], [2.0, 5.0]]), np.array([[3.0, 7.0], [6.0, 9.0]])
    for n, new, d in ((3, 2, 2), (4, 3, 3), (5, 2, 3)):
        X_train, X_new = tables(rng, n, new, d)
        # A whole number has an exact mean, so its standard deviation is exactly 0.
        X_train[:, rng.integers(d)] = -rng.integers(1, 9)
        yield X_train, X_new


def rescaled(both: Pair, centre: np.ndarray, spread: np.ndarray) -> Pair:
    spread = np.where(spread == 0, 1, spread)
    return (both[0] - centre) / spread, (both[1] - centre) / spread


@standardize_features.mistake("""Your results scale the new rows by their own means and standard
    deviations. Use those of the training rows, or the fitted weights will not suit them.""")
def each_by_itself(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    return standardize_features(X_train, X_train)[0], standardize_features(X_new, X_new)[0]


@standardize_features.mistake("""Your means and standard deviations come from both tables together.
    That leaks the new rows into the fit. Use the training rows alone.""")
def from_both_tables(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    both = np.vstack([X_train, X_new])
    return rescaled((X_train, X_new), both.mean(axis=0), both.std(axis=0))


@standardize_features.mistake("""Your results use one mean and one standard deviation for the whole
    table. Each column needs its own, so say which axis to work along.""")
def one_scale_for_all(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    return rescaled((X_train, X_new), X_train.mean(), X_train.std())


@standardize_features.mistake("Your results divide by the variance. We want its square root.")
def over_the_variance(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    return rescaled((X_train, X_new), X_train.mean(axis=0), X_train.var(axis=0))


@standardize_features.mistake("""Your standard deviation divides by one less than the number of
    rows. Here it divides by the number of rows, as `np.std` does by default.""")
def sample_deviation(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    return rescaled((X_train, X_new), X_train.mean(axis=0), X_train.std(axis=0, ddof=1))


@standardize_features.mistake("""Your function divides by zero when a column of the training rows is
    constant. Subtract the mean of such a column, and leave it at that.""")
def over_zero(X_train: np.ndarray, X_new: np.ndarray) -> Pair:
    centre, spread = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_train - centre) / spread, (X_new - centre) / spread


@standardize_features.right
def one_column_after_another(X_train: np.ndarray, X_new: np.ndarray) -> list[np.ndarray]:
    both = np.vstack([X_train, X_new])
    for j, column in enumerate(X_train.T):
        both[:, j] -= np.mean(column)
        if len(set(column)) > 1:
            both[:, j] /= np.std(column)
    return np.split(both, [len(X_train)])


@standardize_features.right
def from_squared_deviations(X_train: np.ndarray, X_new: np.ndarray) -> list[np.ndarray]:
    centre = sum(X_train) / len(X_train)
    spread = np.sqrt(np.mean((X_train - centre) ** 2, axis=0))
    spread[spread < 1e-12] = 1
    return [(X - centre) / spread for X in (X_train, X_new)]


# ridge_loo_error


@chapter.exercise(
    points=2,
    section="Choosing the penalty",
    example=(LINE, np.array([1.0, 2.0, 6.0]), 1.0),
    forbid=READY_MADE,
    hint="""
    `np.delete(X, i, axis=0)` is `X` without row `i`. Fit your `ridge` to what is left, and predict
    the row that you took out. The penalty has a part in the fitting, and none in the scoring.
    """,
    explanation="""
    Each row is judged by weights that never saw it. There is also a shortcut that needs one fit:
    the residual with row `i` left out is its ordinary residual divided by 1 less its leverage.
    """,
)
def ridge_loo_error(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    """Return the leave-one-out error of ridge regression with this penalty.

    For each row in turn, fit your `ridge` to all the other rows, and find the squared error of its
    prediction for the row that was left out. Return the mean of these squared errors.

    - `X` is a 2-D array of floats with at least 2 rows, to be used as it is. `y` is a 1-D array
      with one label for each row.
    - `penalty` is above 0, and is the same in every fit.
    - Return one number.
    """
    errors = []
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        w = ridge(X[others], y[others], penalty)
        errors.append((y[i] - X[i] @ w) ** 2)
    return np.mean(errors)


@ridge_loo_error.cases("there are more rows than columns")
def many_rows(rng: Generator) -> Cases:
    yield np.array([[1.0], [1.0]]), np.array([3.0, 6.0]), 2.0
    yield from problems(rng, (3, 1), (3, 2), (5, 2), (9, 4))


@ridge_loo_error.cases("there are at least as many columns as rows")
def few_rows(rng: Generator) -> Cases:
    yield from problems(rng, (2, 2), (3, 3), (3, 5))


def fits_without_each(fit: Callable, X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    return np.array([fit(np.delete(X, i, 0), np.delete(y, i), penalty) for i in range(len(y))])


@ridge_loo_error.mistake("""Your results match the training error. Each row must be predicted by a
    fit that has not seen it, or the smallest penalty will always win.""")
def nothing_left_out(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    return np.mean((y - X @ ridge(X, y, penalty)) ** 2)


@ridge_loo_error.mistake("""Your results add the charge for the weights to each error. That charge
    only guides the fit. A prediction is judged by its squared error alone.""")
def cost_for_error(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    sizes = np.sum(fits_without_each(ridge, X, y, penalty) ** 2, axis=1)
    return ridge_loo_error(X, y, penalty) + penalty * sizes.mean()


@ridge_loo_error.mistake("""Your results score each fit on all the rows. Score it only on the one
    row that it did not see.""")
def scored_on_every_row(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    return np.mean((fits_without_each(ridge, X, y, penalty) @ X.T - y) ** 2)


@ridge_loo_error.mistake("Your results match the sum of the squared errors. We want their mean.")
def errors_summed(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    return ridge_loo_error(X, y, penalty) * len(y)


@ridge_loo_error.inherits(ridge, "added_everywhere", "penalty_squared")
def from_wrong_weights(wrong: Callable, X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    return np.mean((y - np.sum(X * fits_without_each(wrong, X, y, penalty), axis=1)) ** 2)


@ridge_loo_error.right
def by_the_leverages(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    hat = X @ np.linalg.inv(X.T @ X + penalty * np.eye(X.shape[1])) @ X.T
    return np.mean(((y - hat @ y) / (1 - hat.diagonal())) ** 2)


@ridge_loo_error.right
def by_deleting_rows(X: np.ndarray, y: np.ndarray, penalty: float) -> float:
    predictions = np.sum(X * fits_without_each(ridge, X, y, penalty), axis=1)
    return sum((predictions - y) ** 2) / len(y)


@chapter.finale
def tune_the_penalty() -> None:
    """How many weights can 40 patients support?

    Your functions fit the ten measurements of the diabetes data, with only 40 patients for
    training. Centring the labels stands in for a free intercept. Each penalty is placed by its
    effective number of weights. The test error uses the other 402 patients, whom leave-one-out
    never sees. How close does its choice come to the best one? Try other seeds.

    To keep the code short, we scale and centre the 40 rows once. That lets a little of each
    left-out row leak into its fit, which a pipeline would prevent.
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes

    X, y = load_diabetes(return_X_y=True, scaled=False)
    train, test = np.split(np.random.default_rng(0).permutation(len(y)), [40])
    X_train, X_test = map(np.asarray, standardize_features(X[train], X[test]))
    y_train, y_test = y[train] - y[train].mean(), y[test] - y[train].mean()

    penalties = np.geomspace(0.001, 3000, 40)
    sizes = [effective_weights(X_train, penalty) for penalty in penalties]
    fits = [np.asarray(ridge(X_train, y_train, penalty)) for penalty in penalties]
    left_out = [ridge_loo_error(X_train, y_train, penalty) for penalty in penalties]

    _, ax = plt.subplots(figsize=(7, 3.8), layout="constrained")
    ax.plot(sizes, [ridge_cost(X_train, y_train, w, 0) / 40 for w in fits], label="Training")
    ax.plot(sizes, [ridge_cost(X_test, y_test, w, 0) / len(test) for w in fits], "--", label="Test")
    ax.plot(sizes, left_out, ".-", label="Leave-one-out")
    ax.axvline(sizes[np.argmin(left_out)], color="grey", linestyle=":", label="Its choice")
    ax.set(xlabel="Effective number of weights", ylabel="Mean squared error")
    ax.legend()
    plt.show()
