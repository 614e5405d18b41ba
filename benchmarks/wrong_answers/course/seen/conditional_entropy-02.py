import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    s = 0
    for v in set(feature):
        rows = feature[feature == v]
        s += len(rows) / len(feature) * entropy(rows)
    return s

# cause: It takes the entropy of the feature in each branch rather than of the labels.
# lines: 13, 14
