import numpy as np


def hat_matrix(X):
    middle = np.linalg.inv(X.T.dot(X))
    P = X * middle * X.T
    return P


# cause: Uses * for the outer matrix products.
# lines: 6
