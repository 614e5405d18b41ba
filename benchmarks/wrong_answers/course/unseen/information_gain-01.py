import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    h = 0
    for v in np.unique(feature):
        h += np.mean(feature == v) * entropy(labels[feature == v])
    return h


def information_gain(feature, labels):
    before = entropy(feature)
    after = conditional_entropy(feature, labels)
    return before - after

# cause: It starts from the entropy of the feature instead of that of the labels.
# lines: 18
