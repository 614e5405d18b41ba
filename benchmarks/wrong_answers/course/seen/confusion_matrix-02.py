import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    M = np.zeros((n_classes, n_classes), dtype=int)
    M[y_true, y_pred] += 1
    return M

# cause: Fancy-indexed += counts a repeated pair only once.
# lines: 6
