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
    vals = list(set(feature))
    if len(vals) < 2:
        return None
    mids = [(vals[i - 1] + vals[i]) / 2 for i in range(1, len(vals))]
    scores = [split_impurity(feature, labels, m) for m in mids]
    return mids[scores.index(min(scores))]


# cause: The distinct values come from a set and are not sorted, so the midpoints are not between neighbours.
# lines: 18
