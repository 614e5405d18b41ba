import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    n = len(labels)
    result = 0
    for v in np.unique(feature):
        mask = feature == v
        weight = len(mask) / n
        result += weight * entropy(labels[mask])
    return result

# cause: The weight is the length of the mask, which is always all the rows.
# lines: 15
