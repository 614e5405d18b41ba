import numpy as np


def least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def simulate_errors(X, w_true, sigma, runs, rng):
    n = len(X)
    e_in = 0
    e_out = 0
    for r in range(runs):
        y = X.dot(w_true) + sigma * rng.standard_normal(n)
        pred = X.dot(least_squares(X, y))
        y_new = y + sigma * rng.standard_normal(n)
        e_in += sum((y - pred) ** 2) / n
        e_out += sum((y_new - pred) ** 2) / n
    return e_in / runs, e_out / runs


# cause: The fresh noise is added to the noisy training labels, not to the clean ones.
# lines: 15
