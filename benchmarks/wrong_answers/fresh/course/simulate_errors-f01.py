import numpy as np


def least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def simulate_errors(X, w_true, sigma, runs, rng):
    ins, outs = [], []
    clean = X @ w_true
    for _ in range(runs):
        y1 = clean + rng.normal(0, sigma)
        w = least_squares(X, y1)
        fit = X @ w
        ins.append(np.mean((fit - y1) ** 2))
        y2 = clean + rng.normal(0, sigma)
        outs.append(np.mean((fit - y2) ** 2))
    return np.mean(ins), np.mean(outs)


# cause: One noise value is drawn and added to every label.
# lines: 12, 16
