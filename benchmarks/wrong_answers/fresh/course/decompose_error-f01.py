import numpy as np


def decompose_error(predictions, target):
    g_bar = predictions.mean(axis=0)
    bias = g_bar - target
    bias2 = np.mean(bias**2)
    var = np.var(predictions)
    return bias2, var


# cause: Takes the variance of the whole table, not of each column.
# lines: 8
