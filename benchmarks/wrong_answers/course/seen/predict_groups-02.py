import numpy as np


def predict_groups(x, left, right, level):
    all_edges = left + right
    all_levels = level + level
    return np.array([all_levels[np.argmin(abs(all_edges - p))] for p in x])

# cause: Adding the arrays sums them item by item instead of joining them.
# lines: 5, 6
