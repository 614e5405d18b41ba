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
    feature = np.sort(feature)
    u = np.unique(feature)
    mids = (u[:-1] + u[1:]) / 2
    imps = [split_impurity(feature, labels, m) for m in mids]
    return mids[np.argmin(imps)]

# cause: The feature is replaced by its sorted copy, so it no longer lines up with the labels.
# lines: 18
# cause: A feature with one value is not handled.
# lines: 22
