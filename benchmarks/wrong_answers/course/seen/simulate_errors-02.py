import numpy as np


def least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def simulate_errors(X, w_true, sigma, runs, rng):
    n = X.shape[0]
    ein = 0
    eout = 0
    for i in range(runs):
        y = X @ w_true + rng.normal(0, sigma, n)
        fit = X @ least_squares(X, y)
        ein += np.mean((y - fit)**2)
        ynew = y + rng.normal(0, sigma, n)
        eout += np.mean((ynew - fit)**2)
    return ein/runs, eout/runs

# cause: The fresh noise is added to the noisy training labels instead of to the clean ones.
# lines: 16
