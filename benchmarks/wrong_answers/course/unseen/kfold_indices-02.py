import numpy as np


def kfold_indices(n, k):
    idx = np.arange(n)
    step = int(n / k)
    res = []
    for f in range(k):
        start = f * step
        end = start + step
        if f == k - 1:
            end = n
        res.append((np.concatenate([idx[:start], idx[end:]]), idx[start:end]))
    return res

# cause: All the leftover rows go to the last fold, so sizes can differ by more than 1.
# lines: 11, 12
