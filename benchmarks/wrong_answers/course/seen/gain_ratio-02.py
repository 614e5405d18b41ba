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
    try:
        gr = information_gain(feature, labels) / entropy(feature)
    except ZeroDivisionError:
        gr = 0
    return gr

# cause: NumPy division by zero gives nan rather than raising, so the single-value case is not caught.
# lines: 23, 24
