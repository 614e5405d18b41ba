import numpy as np


def mean_squared_error(y_true, y_pred):
    error = 0
    for real, guess in zip(y_true, y_pred):
        error = (real - guess) ** 2
    return round(error / len(y_true), 4)

# cause: The total is overwritten on each pass instead of added to.
# lines: 7
# cause: The result is rounded to four places.
# lines: 8
