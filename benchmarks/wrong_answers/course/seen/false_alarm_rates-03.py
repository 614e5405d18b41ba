import numpy as np


def false_alarm_rates(matrix):
    tp = np.diag(matrix)
    col = matrix.sum(axis=0)
    row = matrix.sum(axis=1)
    fp = col - tp
    tn = matrix.sum() - row - col
    return fp / (fp + tn)

# cause: The diagonal entry is subtracted twice when counting true negatives.
# lines: 9
