import numpy as np


def gini(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    total = 0
    for side in (labels[feature <= threshold], labels[feature > threshold]):
        if len(side) > 0:
            total += len(side) / len(labels) * gini(side)
    return total


def best_threshold(feature, labels):
    v = sorted(set(feature))
    if len(v) == 1:
        return None
    d = {}
    for i in range(1, len(v)):
        mid = v[i-1] + v[i] / 2
        d[mid] = split_impurity(feature, labels, mid)
    return min(d, key=d.get)

# cause: Missing brackets halve only the second value of the midpoint.
# lines: 23
