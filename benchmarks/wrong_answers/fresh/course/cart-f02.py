import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def gini(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    g = 0
    for side in (labels[feature <= threshold], labels[feature > threshold]):
        if len(side) > 0:
            g += len(side) / len(labels) * gini(side)
    return g


def best_threshold(feature, labels):
    u = np.unique(feature)
    if len(u) == 1:
        return None
    mids = (u[:-1] + u[1:]) / 2
    return mids[np.argmin([split_impurity(feature, labels, m) for m in mids])]


def cart(X, y, max_depth):
    options = []
    for col in range(len(X[0])):
        thr = best_threshold(X[:, col], y)
        if thr != None:
            options.append((split_impurity(X[:, col], y, thr), col, thr))
    if max_depth == 0 or gini(y) == 0 or len(options) == 0:
        return majority_label(y)
    options.sort()
    _, col, thr = options[0]
    a = X[:, col] <= thr
    b = X[:, col] > thr
    left = cart(X[a], y[a], max_depth)
    right = cart(X[b], y[b], max_depth)
    return {"feature": col, "threshold": thr, "left": left, "right": right}


# cause: The depth limit is not lowered in the recursive calls.
# lines: 42, 43
