import numpy as np


def gini(labels):
    shares = []
    for c in np.unique(labels):
        shares.append(np.mean(labels == c))
    return 1 - np.sum(shares) ** 2


# cause: Squares the sum of the shares instead of summing the squares.
# lines: 8
