import numpy as np


def hat_matrix(X):
    return X @ np.linalg.inv(X.T @ X) @ X.T


def simulate_errors(X, w_true, sigma, runs, rng):
    ins, outs = [], []
    H = hat_matrix(X)
    for r in range(runs):
        y1 = X @ w_true + rng.normal(0, sigma, len(X))
        ins.append(np.mean((H @ y1 - y1) ** 2))
        y2 = X @ w_true + rng.normal(0, sigma, len(X))
        outs.append(np.mean((H @ y2 - y2) ** 2))
    return np.mean(ins), np.mean(outs)

# cause: It fits again on the fresh labels instead of reusing the first fit.
# lines: 15
