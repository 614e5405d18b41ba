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
    if max_depth == 0 or len(set(y)) == 1:
        return majority_label(y)
    options = []
    for j in range(X.shape[1]):
        t = best_threshold(X[:, j], y)
        if t is not None:
            options.append((split_impurity(X[:, j], y, t), j, t))
    if not options:
        return majority_label(y)
    g, j, t = min(options)
    m = X[:, j] <= t
    left = cart(X[m], y[m], max_depth)
    right = cart(X[~m], y[~m], max_depth)
    return {"feature": j, "threshold": t, "left": left, "right": right}

# cause: The recursive calls do not reduce the depth.
# lines: 42, 43
