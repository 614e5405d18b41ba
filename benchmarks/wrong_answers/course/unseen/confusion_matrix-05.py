import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    k = len(set(y_true))
    m = np.zeros((k, k), int)
    for actual, predicted in zip(y_true, y_pred):
        m[predicted, actual] += 1
    return m

# cause: The size comes from the classes in y_true rather than n_classes.
# lines: 5
# cause: Rows and columns are swapped.
# lines: 8
