import numpy as np


def detection_rates(matrix):
    out = np.zeros_like(matrix[0])
    for c, row in enumerate(matrix):
        out[c] = row[c] / row.sum()
    return out


# cause: The result array is of integers, so the rates are cut to 0 or 1.
# lines: 5
