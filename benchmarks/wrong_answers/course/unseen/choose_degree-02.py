import numpy as np


def cross_validated_mse(x, y, degree, folds):
    errs = []
    for train, test in folds:
        c = np.polyfit(x[train], y[train], degree)
        errs.append(np.mean((np.polyval(c, x[test]) - y[test]) ** 2))
    return np.mean(errs)


def choose_degree(x, y, degrees, folds):
    errs = []
    for i in range(len(degrees)):
        errs.append(cross_validated_mse(x, y, i, folds))
    print(errs)
    return degrees[np.argmin(errs)]

# cause: It scores the loop positions as degrees instead of the items of degrees.
# lines: 15
