import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    hs = []
    for v in np.unique(labels):
        hs.append(entropy(feature[labels == v]))
    return sum(hs) / len(hs)

# cause: It branches on the label values instead of the feature values.
# lines: 12, 13
# cause: The branches are averaged without weights.
# lines: 14
