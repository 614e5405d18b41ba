import numpy as np


def cross_validated_mse(x, y, degree, folds):
    errs = []
    for train, test in folds:
        c = np.polyfit(x[train], y[train], degree)
        errs.append(np.mean((np.polyval(c, x[test]) - y[test]) ** 2))
    return np.mean(errs)


def choose_degree(x, y, degrees, folds):
    scores = {}
    for deg in degrees:
        scores[deg] = cross_validated_mse(x, y, deg, folds)
    return min(scores)

# cause: min of a dict gives the smallest key, not the key with the smallest error.
# lines: 16
