import numpy as np


def count_dichotomies(points, intervals):
    seen = set()
    for a, b in intervals:
        yes = 0
        for p in points:
            if a <= p <= b:
                yes += 1
        seen.add(yes)
    return len(seen)

# cause: It records how many points say Yes instead of which ones.
# lines: 10, 11
