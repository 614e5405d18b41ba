import numpy as np


def precision_recall(matrix):
    TP = matrix.diagonal()
    FP = matrix.sum(axis=0)
    FN = matrix.sum(axis=1)
    precision = TP / (TP + FP)
    recall = TP / (TP + FN)
    return precision, recall

# cause: FP and FN still include the true positives.
# lines: 6, 7
