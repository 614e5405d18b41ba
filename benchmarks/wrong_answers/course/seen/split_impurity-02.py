import numpy as np


def gini(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    left = []
    right = []
    for f in feature:
        if f <= threshold:
            left.append(f)
        else:
            right.append(f)
    n = len(feature)
    return len(left) / n * gini(np.array(left)) + len(right) / n * gini(np.array(right))

# cause: It puts the feature values rather than the labels into the two sides.
# lines: 14, 16
