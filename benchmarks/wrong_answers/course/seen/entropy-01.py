import numpy as np


def entropy(labels):
    vals, counts = np.unique(labels, return_counts=True)
    H = 0
    for c in counts:
        p = c / len(counts)
        H -= p * np.log2(p)
    return H

# cause: The counts are divided by the number of classes instead of the number of labels.
# lines: 8
