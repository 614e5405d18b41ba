import numpy as np


def count_dichotomies(points, intervals):
    patterns = []
    for a, b in intervals:
        patterns.append([1 if a <= p <= b else 0 for p in points])
    different = np.unique(patterns)
    return len(different)


# cause: np.unique without an axis counts the distinct entries, not the distinct rows.
# lines: 8
