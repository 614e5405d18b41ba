import numpy as np


def kfold_indices(n, k):
    size = int(n / k)
    everything = list(range(n))
    folds = []
    for f in range(k):
        test = everything[f * size : f * size + size]
        train = [i for i in everything if i not in test]
        folds.append((np.array(train), np.array(test)))
    return folds


# cause: The rows left over when k does not divide n are never tested.
# lines: 5, 9
