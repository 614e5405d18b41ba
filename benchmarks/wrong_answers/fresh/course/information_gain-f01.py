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
    before = entropy(labels)
    after = conditional_entropy(labels, feature)
    gain = before - after
    return gain


# cause: The arguments of conditional_entropy are in the order of H(Y | X).
# lines: 19
