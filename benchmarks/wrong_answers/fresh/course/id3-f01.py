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


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def best_feature(X, y):
    cands = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    if len(cands) == 0:
        return None
    return max(cands, key=lambda j: information_gain(X[:, j], y))


def id3(X, y):
    if np.all(y == y[0]):
        return y[0]
    j = best_feature(X, y)
    if not j:
        return majority_label(y)
    kids = {}
    for v in set(X[:, j]):
        keep = [i for i in range(len(y)) if X[i, j] == v]
        kids[v] = id3(X[keep], y[keep])
    return {"feature": j, "branches": kids, "default": majority_label(y)}


# cause: "not j" is also true for column 0.
# lines: 37
