import numpy as np


def gini(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    L = labels[feature < threshold]
    R = labels[feature > threshold]
    n = len(labels)
    return len(L)/n * gini(L) + len(R)/n * gini(R)

# cause: Rows equal to the threshold are left out of both sides.
# lines: 10
