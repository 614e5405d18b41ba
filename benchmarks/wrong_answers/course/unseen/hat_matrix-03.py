import numpy as np


def hat_matrix(X):
    xtx = np.matmul(X.T, X)
    first = np.matmul(X, xtx)
    return np.matmul(first, X.T)

# cause: The inverse of X transposed X is never taken.
# lines: 6
