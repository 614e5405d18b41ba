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


def information_gain(feature, labels):
    return entropy(labels) - conditional_entropy(feature, labels)


def gain_ratio(feature, labels):
    ig = information_gain(feature, labels)
    hx = entropy(feature)
    if entropy == 0:
        return 0
    else:
        return ig / hx


# cause: The guard compares the function entropy with 0, so a constant feature divides by zero.
# lines: 24
