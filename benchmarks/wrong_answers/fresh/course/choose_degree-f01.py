import numpy as np


def cross_validated_mse(x, y, degree, folds):
    errs = []
    for tr, te in folds:
        c = np.polyfit(x[tr], y[tr], degree)
        errs.append(np.mean((np.polyval(c, x[te]) - y[te]) ** 2))
    return np.mean(errs)


def choose_degree(x, y, degrees, folds):
    winner = degrees[0]
    lowest = cross_validated_mse(x, y, winner, folds)
    for d in degrees[1:]:
        e = cross_validated_mse(x, y, d, folds)
        if e < lowest:
            winner = d
    return winner


# cause: The lowest error so far is never updated.
# lines: 17, 18
