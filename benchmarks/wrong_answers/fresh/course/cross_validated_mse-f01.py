import numpy as np


def cross_validated_mse(x, y, degree, folds):
    total = 0
    for fold in folds:
        x_train, y_train = x[fold[0]], y[fold[0]]
        x_test, y_test = x[fold[1]], y[fold[1]]
        coef = np.polyfit(x, y, degree)
        y_hat = np.polyval(coef, x_test)
        total += np.mean((y_test - y_hat) ** 2)
    return total / len(folds)


# cause: The polynomial is fitted to all the rows, test rows included.
# lines: 9
