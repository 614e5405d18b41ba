import numpy as np


def count_dichotomies(points, intervals):
    found = []
    for iv in intervals:
        inside = [p for p in points if p > iv[0] and p < iv[1]]
        if inside and inside not in found:
            found.append(inside)
    return len(found)

# cause: The ends of the interval are excluded.
# lines: 7
# cause: The dichotomy that says No to every point is not counted.
# lines: 8
