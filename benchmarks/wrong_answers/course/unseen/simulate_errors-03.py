import numpy as np


def least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def simulate_errors(X, w_true, sigma, runs, rng):
    clean = X.dot(w_true)
    a = np.zeros(runs)
    b = np.zeros(runs)
    for k in range(runs):
        noise = rng.normal(0, sigma**2, (2, len(clean)))
        w = least_squares(X, clean + noise[0])
        a[k] = sum((X.dot(w) - clean - noise[0])**2)
        b[k] = sum((X.dot(w) - clean - noise[1])**2)
    return a.mean(), b.mean()

# cause: The variance is passed to rng.normal, which wants the standard deviation.
# lines: 13
# cause: The squared errors are summed over the rows instead of averaged.
# lines: 15, 16
