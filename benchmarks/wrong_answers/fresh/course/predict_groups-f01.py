import numpy as np


def predict_groups(x, left, right, level):
    centres = (left + right) / 2
    result = np.zeros(len(x))
    for i in range(len(x)):
        dist = abs(centres - x[i])
        result[i] = level[dist.argmin()]
    return result


# cause: Takes the nearest centre of a group instead of the nearest edge.
# lines: 5, 8
