import numpy as np


def least_squares(X, y):
    A = np.dot(X.T, X)
    b = np.dot(X.T, y)
    w = b / A
    return w


# cause: Divides element by element instead of solving the equations.
# lines: 7
