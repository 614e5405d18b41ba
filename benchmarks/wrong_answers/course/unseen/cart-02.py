import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def gini(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    total = 0
    for side in (labels[feature <= threshold], labels[feature > threshold]):
        if len(side) > 0:
            total += len(side) / len(labels) * gini(side)
    return total


def best_threshold(feature, labels):
    v = np.unique(feature)
    if len(v) < 2:
        return None
    mids = (v[1:] + v[:-1]) / 2
    return mids[np.argmin([split_impurity(feature, labels, t) for t in mids])]


def cart(X, y, max_depth):
    if max_depth == 0 or gini(y) == 0:
        return majority_label(y)
    bj, bt, bs = None, None, 10
    for j in range(len(X[0])):
        col = X[:, j]
        t = best_threshold(col, y)
        if t == None:
            continue
        s = split_impurity(col, y, t)
        if s < bs:
            bj, bt, bs = j, t, s
    if bj == None:
        return majority_label(y)
    go = col <= bt
    node = {"feature": bj, "threshold": bt}
    node["left"] = cart(X[go], y[go], max_depth - 1)
    node["right"] = cart(X[~go], y[~go], max_depth - 1)
    return node

# cause: The rows are split on the last column tried instead of the best one.
# lines: 44
