import numpy as np


def gini(labels):
    counts, classes = np.unique(labels, return_counts=True)
    shares = counts / len(labels)
    return 1 - sum(shares ** 2)

# cause: The classes and counts from np.unique are unpacked the wrong way round.
# lines: 5
