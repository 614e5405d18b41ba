import numpy as np


def decompose_error(predictions, target):
    b = []
    v = []
    for j in range(len(target)):
        col = predictions[:, j]
        b.append(np.mean(col) - target[j])
        v.append(np.var(col))
    return np.mean(b) ** 2, np.mean(v)

# cause: The bias is averaged over inputs before it is squared, so errors cancel.
# lines: 11
