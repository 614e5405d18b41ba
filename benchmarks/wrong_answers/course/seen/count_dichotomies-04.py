import numpy as np


def count_dichotomies(points, intervals):
    table = []
    for a, b in intervals:
        table.append((points >= a) & (points <= b))
    return len(np.unique(table))

# cause: np.unique without axis=0 counts distinct entries instead of distinct rows.
# lines: 8
