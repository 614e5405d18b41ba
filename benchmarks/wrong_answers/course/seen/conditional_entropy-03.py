import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    groups = {}
    for f, l in zip(feature, labels):
        groups.setdefault(f, []).append(l)
    h = 0
    for g in groups.values():
        h =+ len(g) / len(labels) * entropy(np.array(g))
    return h

# cause: =+ overwrites the total instead of adding to it.
# lines: 16
