import numpy as np


def kfold_indices(n, k):
    rows = np.arange(n)
    parts = np.array_split(rows, k)
    pairs = []
    for i in range(k):
        test = parts[i]
        train = np.delete(rows, i)
        pairs.append((train, test))
    return pairs

# cause: The training part deletes the fold number rather than the fold's rows.
# lines: 10
