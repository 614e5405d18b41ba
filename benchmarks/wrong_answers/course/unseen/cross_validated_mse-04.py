import numpy as np


def cross_validated_mse(x, y, degree, folds):
    tot = 0
    for train, test in folds:
        p = np.polyfit(x[train], y[train], degree)
        diff = np.polyval(p, test) - y[test]
        tot += np.mean(diff * diff)
    return tot / len(folds)

# cause: It predicts at the test row numbers instead of at their x values.
# lines: 8
