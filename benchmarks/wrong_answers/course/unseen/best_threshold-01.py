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
    if len(set(feature)) == 1:
        return None
    best_t = None
    best_g = 2
    for i in range(len(feature) - 1):
        t = (feature[i] + feature[i + 1]) / 2
        g = split_impurity(feature, labels, t)
        if g < best_g:
            best_g = g
            best_t = t
    return best_t

# cause: Midpoints are taken between neighbouring rows without sorting the values.
# lines: 23
