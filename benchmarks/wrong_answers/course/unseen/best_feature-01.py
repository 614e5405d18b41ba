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
    top = 0
    which = None
    for j in range(X.shape[1]):
        g = information_gain(X[:, j], y)
        if len(np.unique(X[:, j])) >= 2 and g > top:
            top = g
            which = j
    return which

# cause: The best gain starts at 0, so a candidate with no gain is never chosen.
# lines: 22, 26
