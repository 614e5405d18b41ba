import numpy as np


def entropy(labels):
    counts = np.unique(labels, return_counts=True)[1]
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def conditional_entropy(feature, labels):
    n = len(feature)
    result = 0.0
    for v in np.unique(feature):
        where = np.where(feature == v)[0]
        subset = feature[where]
        result += len(subset) / n * entropy(subset)
    return result


# cause: Takes the entropy of the feature in each branch, not of the labels.
# lines: 15
