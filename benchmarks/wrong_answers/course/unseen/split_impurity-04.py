import numpy as np


def gini(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def split_impurity(feature, labels, threshold):
    mask = feature <= threshold
    nl = np.sum(mask)
    nr = np.sum(~mask)
    gl = gini(labels[mask]) if nl else 0
    gr = gini(labels[~mask]) if nr else 0
    part1 = nl / (nl + nr) * gl
    part2 = nl / (nl + nr) * gr
    return part1 + part2

# cause: The right side is weighted by the left side's size.
# lines: 16
