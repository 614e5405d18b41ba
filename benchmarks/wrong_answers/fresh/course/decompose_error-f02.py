import numpy as np


def decompose_error(predictions, target):
    rows, cols = predictions.shape
    biases = []
    variances = []
    for j in range(cols):
        col = predictions[:, j]
        biases.append(col.mean() - target[j])
        variances.append(sum((col - target[j]) ** 2) / rows)
    return (np.mean(biases) ** 2, np.mean(variances))


# cause: Two mistakes: the bias is squared after averaging, and the variance is measured around the target.
# lines: 11, 12
