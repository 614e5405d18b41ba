import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    cm = np.zeros((n_classes, n_classes))
    for i in y_true:
        for j in y_pred:
            cm[i][j] = cm[i][j] + 1
    return cm

# cause: Nested loops pair every true label with every prediction instead of walking them together.
# lines: 6, 7
