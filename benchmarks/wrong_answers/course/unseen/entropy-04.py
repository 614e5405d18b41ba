import numpy as np


def entropy(labels):
    p = np.mean(labels == labels[0])
    q = 1 - p
    if q == 0:
        return 0
    return -p * np.log2(p) - q * np.log2(q)

# cause: It assumes there are at most two classes.
# lines: 5, 6, 9
