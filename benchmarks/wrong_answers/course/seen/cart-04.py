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
    best = None
    for j in range(X.shape[1]):
        t = best_threshold(X[:, j], y)
        if t is not None:
            imp = split_impurity(X[:, j], y, t)
            if best is None or imp < best[0]:
                best = [imp, j, t]
    # leaf
    if best is None or max_depth < 1:
        return majority_label(y)
    m = X[:, best[1]] <= best[2]
    return dict(feature=best[1], threshold=best[2], left=cart(X[m], y[m], max_depth-1), right=cart(X[~m], y[~m], max_depth-1))

# cause: It never stops when all the labels are the same.
# lines: 39
