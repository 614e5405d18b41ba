import numpy as np


def fit_groups(x, y, n_groups):
    o = np.argsort(x)
    gx = x[o].reshape(-1, n_groups)
    gy = y[o].reshape(-1, n_groups)
    lo = gx.min(axis=1)
    hi = gx.max(axis=1)
    lev = gy.mean(axis=1)
    return lo, hi, lev

# cause: The reshape makes n_groups the size of a group rather than the number of groups.
# lines: 6, 7
# cause: The levels are not rounded.
# lines: 10
