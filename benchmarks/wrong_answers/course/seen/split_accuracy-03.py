import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def split_accuracy(feature, labels):
    correct = 0
    for v in feature:
        b = labels[feature == v]
        m = majority_label(b)
        correct += (b == m).sum()
    return correct / len(feature)

# cause: It loops over every row's value rather than the distinct values, so branches are counted many times.
# lines: 11
