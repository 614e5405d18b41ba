import numpy as np


def mean_squared_error(y_true, y_pred):
    n = len(y_true)
    s = 0
    for i in range(1, n):
        s = s + (y_true[i] - y_pred[i]) ** 2
    return s / n

# cause: The loop starts at 1 and skips the first item.
# lines: 7
