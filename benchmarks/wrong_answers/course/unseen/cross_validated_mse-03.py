import numpy as np


def cross_validated_mse(x, y, degree, folds):
    errors = []
    for train, test in folds:
        model = np.polyfit(x[train], y[train], degree)
        yhat = np.polyval(model, x[test])
        mse = ((yhat - y[test])**2).mean()
        errors.append(mse)
        return np.mean(errors)

# cause: The return is inside the loop, so only the first fold counts.
# lines: 11
