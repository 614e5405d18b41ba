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
    if np.all(y == y[0]):
        return y[0]
    f = best_feature(X, y)
    if f is None:
        return majority_label(y)
    tree = {"feature": f, "branches": {}, "default": majority_label(y)}
    rest = np.delete(X, f, axis=1)
    for value in set(X[:, f]):
        mask = X[:, f] == value
        tree["branches"][value] = id3(rest[mask], y[mask])
    return tree

# cause: The used column is deleted, so deeper column numbers no longer refer to the original X.
# lines: 43, 46
