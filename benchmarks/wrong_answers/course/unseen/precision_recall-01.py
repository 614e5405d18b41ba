import numpy as np


def detection_rates(matrix):
    return matrix.diagonal() / matrix.sum(axis=1)


def precision_recall(matrix):
    prec = []
    for i in range(len(matrix)):
        predicted = matrix[:, i].sum()
        if predicted > 0:
            prec.append(matrix[i, i] / predicted)
    return np.array(prec), detection_rates(matrix)

# cause: Classes that are never predicted are skipped, so the precision array is too short.
# lines: 12
