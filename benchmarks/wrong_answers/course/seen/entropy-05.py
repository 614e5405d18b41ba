import numpy as np


def entropy(labels):
    k, pk = np.unique(labels, return_counts=True)
    terms = pk * np.log2(pk)
    return terms.sum()

# cause: The counts are not turned into shares.
# lines: 5, 6
# cause: The minus sign is missing.
# lines: 7
