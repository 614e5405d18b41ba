import numpy as np


def detection_rates(matrix):
    rates = np.zeros_like(matrix[0])
    for i in range(len(matrix)):
        rates[i] = matrix[i][i] / sum(matrix[i])
    return rates

# cause: The result array copies the integer type of the matrix, so the rates are truncated.
# lines: 5
