import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


def information_gain(feature, labels):
    gain = entropy(labels)
    for val in np.unique(feature):
        gain -= entropy(labels[feature == val])
    return gain

# cause: The branch entropies are subtracted without their weights.
# lines: 13
