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
    if max_depth == 0 or len(set(y)) == 1:
        return majority_label(y)
    best_score = 2
    best_j = None
    for j in range(X.shape[1]):
        t = best_threshold(X[:, j], y)
        if t is not None:
            score = split_impurity(X[:, j], y, t)
            if score < best_score:
                best_score, best_j, best_t = score, j, t
    if best_j is None:
        return majority_label(y)
    go_left = X[:, best_j] <= t
    node = {"feature": best_j, "threshold": best_t}
    node["left"] = cart(X[go_left], y[go_left], max_depth - 1)
    node["right"] = cart(X[~go_left], y[~go_left], max_depth - 1)
    return node


# cause: The rows are divided with the last column's threshold t instead of the best one.
# lines: 43
