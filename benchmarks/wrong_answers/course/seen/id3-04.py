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
    if len(np.unique(y)) == 1:
        return y[0]
    best = best_feature(X, y)
    if best == None:
        return majority_label(y)
    b = {}
    for val in np.unique(X[:, best]):
        idx = np.where(X[:, best] == val)[0]
        subX, suby = X[idx], y[idx]
        b[val] = id3(subX, suby)
    return {'feature': best, 'branches': b, 'default': majority_label(suby)}

# cause: The default is the majority of the last branch instead of all these rows.
# lines: 47
