import numpy as np


def cross_validated_mse(x, y, degree, folds):
    cv = 0
    for fold in folds:
        xt = x[fold[0]]
        yt = y[fold[0]]
        co = np.polyfit(xt, yt, degree)
        cv += np.mean((np.polyval(co, xt) - yt) ** 2)
    return cv

# cause: The error is measured on the training rows.
# lines: 10
# cause: The folds' errors are summed and not averaged.
# lines: 11
