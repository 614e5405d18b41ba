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


def best_feature(X, y):
    gains = []
    for column in X.T:
        if len(np.unique(column)) >= 2:
            gains.append(information_gain(column, y))
    if not gains:
        return None
    return int(np.argmax(gains))


# cause: Returns the position among the candidates, not the column number.
# lines: 28
