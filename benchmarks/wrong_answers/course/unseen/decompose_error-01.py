import numpy as np


def decompose_error(predictions, target):
    gbar = predictions.mean(axis=0)
    bias = ((gbar - target)**2).mean()
    var = np.var(predictions)
    return (bias, var)

# cause: The variance is taken over the whole table instead of within each column.
# lines: 7
