import numpy as np


def decompose_error(predictions, target):
    avg = np.mean(predictions, axis=1)
    squared_bias = np.mean((avg - target) ** 2)
    variance = np.mean((predictions - avg) ** 2)
    return squared_bias, variance

# cause: The average hypothesis is taken along each row rather than down each column.
# lines: 5
