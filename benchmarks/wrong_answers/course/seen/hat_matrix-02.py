import numpy as np


def hat_matrix(X):
    A = X.T @ X
    H = np.linalg.solve(A, X.T)
    print(H.shape)
    return H

# cause: The leading X is left out, so it returns the pseudo-inverse.
# lines: 8
