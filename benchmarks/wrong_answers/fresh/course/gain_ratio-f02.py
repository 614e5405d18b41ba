import numpy as np


def entropy(labels):
    counts = np.unique(labels, return_counts=True)[1]
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    h = 0
    for v in np.unique(feature):
        h += np.mean(feature == v) * entropy(labels[feature == v])
    return h


def gain_ratio(feature, labels):
    if len(set(feature)) == 1:
        return 0
    HY = entropy(labels)
    HYX = conditional_entropy(feature, labels)
    HX = entropy(feature)
    return HY - HYX / HX


# cause: Missing brackets: only the conditional entropy is divided.
# lines: 23
