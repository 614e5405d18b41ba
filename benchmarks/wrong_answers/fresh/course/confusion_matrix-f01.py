import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    table = [[0] * n_classes] * n_classes
    for k in range(len(y_true)):
        actual = y_true[k]
        guess = y_pred[k]
        table[actual][guess] += 1
    return np.array(table)


# cause: The rows of the table are all the same list.
# lines: 5
