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
    vals = np.unique(feature)
    lowest = gini(labels)
    answer = None
    for a, b in zip(vals, vals[1:]):
        score = split_impurity(feature, labels, (a + b) / 2)
        if score < lowest:
            lowest = score
            answer = (a + b) / 2
    return answer

# cause: The best score starts at the parent's impurity, so None comes back when no split lowers it.
# lines: 19, 23
