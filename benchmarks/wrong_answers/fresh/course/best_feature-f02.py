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


def best_feature(X, y):
    top_gain = 0
    top = None
    for j in range(X.shape[1]):
        col = X[j]
        if len(set(col)) > 1:
            g = information_gain(col, y)
            if g > top_gain:
                top_gain = g
                top = j
    return top


# cause: Two mistakes: X[j] is a row and not a column, and a gain of 0 is never chosen.
# lines: 22, 25
