import numpy as np


def cross_validated_mse(x, y, degree, folds):
    coef = np.polyfit(x, y, degree)
    mses = []
    for train, test in folds:
        guess = np.polyval(coef, x[test])
        mses.append(np.mean((y[test] - guess) ** 2))
    return np.mean(mses)

# cause: The polynomial is fitted on all the rows, including the test rows.
# lines: 5
