import numpy as np


def predict_groups(x, left, right, level):
    pred = np.zeros(len(x))
    for i in range(len(x)):
        for g in range(len(level)):
            if left[g] <= x[i] <= right[g]:
                pred[i] = level[g]
    return pred

# cause: Inputs that lie outside every group are left at 0 instead of taking the nearest edge's level.
# lines: 8
