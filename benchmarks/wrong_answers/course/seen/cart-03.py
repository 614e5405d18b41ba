import numpy as np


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
    if len(np.unique(y)) == 1 or max_depth == 0:
        return y[0]
    ts = [best_threshold(c, y) for c in X.T]
    sc = [split_impurity(c, y, t) for c, t in zip(X.T, ts)]
    j = int(np.argmin(sc))
    l = X[:, j] <= ts[j]
    r = X[:, j] > ts[j]
    return {"feature": j, "threshold": ts[j],
            "left": cart(X[l], y[l], max_depth - 1),
            "right": cart(X[r], y[r], max_depth - 1)}

# cause: At the depth limit the leaf is the first label rather than the commonest.
# lines: 27
# cause: Columns whose threshold is None are not skipped.
# lines: 29
