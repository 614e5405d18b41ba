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
    return entropy(labels) - conditional_entropy(feature, labels)


def gain_ratio(feature, labels):
    ig = information_gain(feature, labels)
    h = entropy(labels)
    if h == 0:
        return 0
    return ig / h

# cause: It divides by the entropy of the labels instead of the feature.
# lines: 23
