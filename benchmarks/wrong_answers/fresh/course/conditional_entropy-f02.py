import numpy as np


def entropy(labels):
    counts = np.unique(labels, return_counts=True)[1]
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    parts = []
    for v in set(feature):
        mask = feature == v
        weight = len(mask) / len(labels)
        parts.append(weight * entropy(labels[mask]))
    return sum(parts)


# cause: len of a mask is the number of all rows, so every weight is 1.
# lines: 14
