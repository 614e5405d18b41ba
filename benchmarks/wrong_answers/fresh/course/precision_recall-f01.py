import numpy as np


def precision_recall(matrix):
    results = []
    for i in range(matrix.shape[0]):
        tp = matrix[i, i]
        predicted = sum(matrix[:, i])
        actual = sum(matrix[i, :])
        if predicted == 0:
            p = 0
        else:
            p = tp / predicted
        results.append((p, tp / actual))
    return np.array(results)


# cause: Returns a pair for each class instead of a pair of arrays.
# lines: 14, 15
