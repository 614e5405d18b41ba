import numpy as np


def least_squares(X, y):
    Xt = np.transpose(X)
    inv = np.dot(Xt, X) ** -1
    return np.dot(inv, np.dot(Xt, y))

# cause: ** -1 inverts each entry rather than the matrix.
# lines: 6
