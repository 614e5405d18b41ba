import numpy as np


def decompose_error(predictions, target):
    rows, cols = predictions.shape
    bias2 = 0
    var = 0
    for c in range(cols):
        m = sum(predictions[:, c]) / rows
        bias2 += (m - target[c]) ** 2
        for r in range(rows):
            var += (predictions[r][c] - target[c]) ** 2 / rows
    return bias2, var

# cause: The variance measures spread around the target instead of around the mean prediction.
# lines: 12
# cause: The totals are never divided by the number of test inputs.
# lines: 13
