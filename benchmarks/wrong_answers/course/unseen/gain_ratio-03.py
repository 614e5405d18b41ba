import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    h = 0
    for v in np.unique(feature):
        h += np.mean(feature == v) * entropy(labels[feature == v])
    return h


def gain_ratio(feature, labels):
    if len(set(feature)) == 1:
        return 0
    hy = entropy(labels)
    hyx = conditional_entropy(feature, labels)
    return hy - hyx / entropy(feature)

# cause: Missing brackets mean that only the conditional entropy is divided.
# lines: 22
