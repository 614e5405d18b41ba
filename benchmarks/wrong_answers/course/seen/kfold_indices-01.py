import numpy as np


def kfold_indices(n, k):
    size = n // k
    folds = []
    for i in range(k):
        test = list(range(i * size, (i + 1) * size))
        train = [r for r in range(n) if r not in test]
        folds.append((np.array(train), np.array(test)))
    return folds

# cause: The leftover rows are never tested when k does not divide n.
# lines: 5, 8
