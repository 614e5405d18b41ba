import numpy as np


def fit_groups(x, y, n_groups):
    xs = np.sort(x).reshape(n_groups, -1)
    ys = np.sort(y).reshape(n_groups, -1)
    return xs[:, 0], xs[:, -1], np.round(ys.mean(axis=1))

# cause: x and y are sorted separately, so the labels lose their inputs.
# lines: 6
