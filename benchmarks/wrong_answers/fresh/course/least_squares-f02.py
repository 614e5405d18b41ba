import numpy as np


def least_squares(X, y):
    Xt = np.transpose(X)
    inverse = (Xt @ X) ** -1
    return inverse @ Xt @ y


# cause: ** -1 inverts each entry, not the matrix.
# lines: 6
