import numpy as np


def fit_groups(x, y, n_groups):
    pairs = sorted(zip(x, y))
    size = len(x) // n_groups
    left, right, level = [], [], []
    for g in range(n_groups):
        chunk = pairs[g*size:(g+1)*size]
        left.append(chunk[0][0])
        right.append(chunk[-1][0])
        level.append(int(sum(p[1] for p in chunk) / size))
    return np.array(left), np.array(right), np.array(level)

# cause: The mean label is truncated instead of rounded.
# lines: 12
