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


def best_feature(X, y):
    gains = []
    for col in X.T:
        if len(set(col)) > 1:
            gains.append(information_gain(col, y))
    if len(gains) == 0:
        return None
    return gains.index(max(gains))

# cause: It returns a position in the list of candidates rather than a column number.
# lines: 28
