import numpy as np


def kfold_indices(n, k):
    l = []
    for piece in np.split(np.arange(n), k):
        rest = np.setdiff1d(np.arange(n), piece)
        l.append((piece, rest))
    return l

# cause: np.split needs equal pieces and fails when k does not divide n.
# lines: 6
# cause: Each pair is (test, train) instead of (train, test).
# lines: 8
