import numpy as np


def gini(labels):
    _, c = np.unique(labels, return_counts=True)
    p = c / c.sum()
    return 1 - np.sum(p) ** 2

# cause: It squares the sum of the shares instead of summing their squares.
# lines: 7
