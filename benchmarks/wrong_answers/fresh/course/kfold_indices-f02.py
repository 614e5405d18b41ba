import numpy as np


def kfold_indices(n, k):
    idx = np.arange(n)
    chunks = np.array_split(idx, k)
    pairs = []
    for i in range(k):
        rest = np.delete(idx, i)
        pairs.append((rest, chunks[i]))
    return pairs


# cause: np.delete is given the fold number instead of the fold's rows.
# lines: 9
