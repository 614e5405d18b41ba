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
    # H(Y) - H(Y|X)
    Y = labels
    X = feature
    return entropy(Y) - conditional_entropy(Y, X)

# cause: The arguments to conditional_entropy are swapped.
# lines: 21
