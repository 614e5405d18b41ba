import numpy as np


def cross_validated_mse(x, y, degree, folds):
    errs = []
    for train, test in folds:
        c = np.polyfit(x[train], y[train], degree)
        errs.append(np.mean((np.polyval(c, x[test]) - y[test]) ** 2))
    return np.mean(errs)


def choose_degree(x, y, degrees, folds):
    best = degrees[0]
    lowest = cross_validated_mse(x, y, best, folds)
    for d in degrees[1:]:
        e = cross_validated_mse(x, y, d, folds)
        if e < lowest:
            best = d
    return best

# cause: The best error is never updated, so the last degree that beats the first is returned.
# lines: 17, 18
