import numpy as np


def cross_validated_mse(x, y, degree, folds):
    errs = []
    for train, test in folds:
        model = np.polyfit(x[train], y[train], degree)
        guess = np.polyval(model, test)
        diff = guess - y[test]
        errs.append(np.dot(diff, diff) / len(test))
    return np.average(errs)


# cause: Predicts at the row numbers instead of at the inputs of those rows.
# lines: 8
