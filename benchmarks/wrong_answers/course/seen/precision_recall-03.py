import numpy as np


def precision_recall(matrix):
    result = []
    for c in range(len(matrix)):
        tp = matrix[c][c]
        given = sum(matrix[:, c])
        p = tp / given if given else 0
        r = tp / sum(matrix[c])
        result.append((p, r))
    return result

# cause: It returns one pair for each class rather than two arrays.
# lines: 11, 12
