import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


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
    best, best_gain = None, -1
    for j in range(X.shape[1]):
        if len(set(X[:, j])) > 1:
            g = information_gain(X[:, j], y)
            if g > best_gain:
                best, best_gain = j, g
    return best


def id3(X, y):
    if entropy(y) == 0:
        return y[0]
    j = best_feature(X, y)
    if j is None:
        return majority_label(y)
    branches = {}
    column = X[:, j]
    for v in np.unique(column):
        Xs = X[column == v]
        y = y[column == v]
        branches[v] = id3(Xs, y)
    return {"feature": j, "branches": branches, "default": majority_label(y)}

# cause: y is overwritten in the loop, so later branches and the default use the wrong rows.
# lines: 46
