import numpy as np


def count_dichotomies(points, intervals):
    s = set()
    for row in intervals:
        pattern = row[0] <= points <= row[1]
        s.add(tuple(pattern))
    return len(s)

# cause: A chained comparison is used on an array.
# lines: 7
