import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    # start with zeros
    grid = np.zeros(n_classes, n_classes)
    for k in range(len(y_true)):
        grid[y_true[k], y_pred[k]] += 1
    return grid

# cause: The shape is passed to np.zeros as two arguments instead of a tuple.
# lines: 6
