import numpy as np


def gini(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    m = feature <= threshold
    if m.all() or not m.any():
        return 0
    w = m.mean()
    return w * gini(labels[m]) + (1 - w) * gini(labels[~m])

# cause: When one side is empty it returns 0 instead of the other side's impurity.
# lines: 12
