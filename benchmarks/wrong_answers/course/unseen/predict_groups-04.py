import numpy as np


def predict_groups(x, left, right, level):
    centres = (left + right) / 2
    out = []
    for point in x:
        k = np.abs(centres - point).argmin()
        out.append(level[k])
    return np.array(out)

# cause: It picks the nearest group centre instead of the nearest edge.
# lines: 5, 8
