import numpy as np


def majority_label(labels):
    tally = np.bincount(labels)
    return tally.argmax()

# cause: np.bincount works only for non-negative integers, not for strings.
# lines: 5
