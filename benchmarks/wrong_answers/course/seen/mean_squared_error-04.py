import numpy as np


def mean_squared_error(y_true, y_pred):
    diff = y_true - y_pred
    sq = diff ^ 2
    return sq.sum() / len(sq)

# cause: It uses ^ (exclusive or) for squaring.
# lines: 6
