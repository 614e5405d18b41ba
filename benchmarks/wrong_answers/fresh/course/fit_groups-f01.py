import numpy as np


def fit_groups(x, y, n_groups):
    xs = sorted(x)
    ys = sorted(y)
    m = len(x) // n_groups
    left, right, level = [], [], []
    for start in range(0, len(x), m):
        left.append(xs[start])
        right.append(xs[start + m - 1])
        level.append(round(sum(ys[start : start + m]) / m))
    return np.array(left), np.array(right), np.array(level)


# cause: x and y are sorted separately, so the labels leave their inputs.
# lines: 6
