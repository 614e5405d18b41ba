import numpy as np


def mean_squared_error(y_true, y_pred):
    misses = y_true - y_pred
    return (1 / len(misses)) * sum(misses) ** 2

# cause: It squares the sum of the misses instead of summing their squares.
# lines: 6
