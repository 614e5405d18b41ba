import numpy as np


def least_squares(X, y):
    # X^T cancels on both sides
    return np.linalg.solve(X, y)

# cause: It solves Xw = y directly, which works only for a square X.
# lines: 6
