import numpy as np


def hat_matrix(X):
    middle = np.linalg.inv(X.T @ X)
    P = X * middle * X.T
    return P

# cause: It uses * where matrix multiplication is needed.
# lines: 6
