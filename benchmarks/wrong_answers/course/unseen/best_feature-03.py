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
    cands = {}
    for j in range(len(X[0])):
        column = X[j]
        if len(set(column)) > 1:
            cands[j] = information_gain(column, y)
    if cands == {}:
        return None
    return max(cands, key=cands.get)

# cause: X[j] takes a row where a column is needed.
# lines: 24
