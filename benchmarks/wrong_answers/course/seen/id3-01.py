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
    if len(set(y)) == 1:
        return y[0]
    j = best_feature(X, y)
    if not j:
        return majority_label(y)
    kids = {}
    for v in np.unique(X[:, j]):
        kids[v] = id3(X[X[:, j] == v], y[X[:, j] == v])
    return {"feature": j, "branches": kids, "default": majority_label(y)}

# cause: Column 0 is treated as no candidate because the test is on truthiness.
# lines: 40
