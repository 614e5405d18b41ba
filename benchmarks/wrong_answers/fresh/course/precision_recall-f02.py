import numpy as np


def precision_recall(matrix):
    TP = matrix.diagonal()
    FP = np.sum(matrix, axis=1)
    FN = np.sum(matrix, axis=0)
    precision = TP / (TP + FP)
    recall = TP / (TP + FN)
    return precision, recall


# cause: Two mistakes: FP and FN are swapped, and both still include TP.
# lines: 6, 7
