import numpy as np


def gini(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    g = 0
    for side in (labels[feature <= threshold], labels[feature > threshold]):
        if len(side) > 0:
            g += len(side) / len(labels) * gini(side)
    return g


def best_threshold(feature, labels):
    feature = np.sort(feature)
    best_t = None
    best_g = 999
    for i in range(len(feature) - 1):
        if feature[i] == feature[i + 1]:
            continue
        mid = (feature[i] + feature[i + 1]) / 2
        g = split_impurity(feature, labels, mid)
        if g < best_g:
            best_g = g
            best_t = mid
    return best_t


# cause: The feature is sorted but the labels are not, so the rows no longer match.
# lines: 18
