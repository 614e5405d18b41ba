import numpy as np


def false_alarm_rates(matrix):
    tp = np.diag(matrix)
    fp = matrix.sum(axis=0) - tp
    tn = matrix.sum() - matrix.sum(axis=0) - matrix.sum(axis=1)
    return fp / (fp + tn)


# cause: TP is subtracted twice from TN, since it is in both the row and the column.
# lines: 7
