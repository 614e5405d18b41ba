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
    if len(np.unique(y)) == 1:
        return y[0]
    f = best_feature(X, y)
    if f is None:
        return majority_label(y)
    tree = {"feature": f, "branches": {}, "default": majority_label(y)}
    for value in np.unique(X[:, f]):
        sub_X = X[X[:, f] == value]
        sub_y = y[X[:, f] == value]
        sub_X = np.delete(sub_X, f, axis=1)
        tree["branches"][value] = id3(sub_X, sub_y)
    return tree


# cause: The used column is deleted, so column numbers further down are not those of the original X.
# lines: 43
