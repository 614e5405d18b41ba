import numpy as np


def gini(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    L = []
    R = []
    for f, lab in zip(feature, labels):
        if f < threshold:
            L.append(lab)
        else:
            R.append(lab)
    total = 0
    if len(L) > 0:
        total += len(L) / len(labels) * gini(np.array(L))
    if len(R) > 0:
        total += len(L) / len(labels) * gini(np.array(R))
    return total


# cause: Two mistakes: a value on the threshold goes right, and the right side gets the left side's weight.
# lines: 13, 21
