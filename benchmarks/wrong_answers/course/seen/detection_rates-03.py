import numpy as np


def detection_rates(matrix):
    tn, fp = matrix[0][0], matrix[0][1]
    fn, tp = matrix[1][0], matrix[1][1]
    return np.array([tn / (tn + fp), tp / (tp + fn)])

# cause: It handles only two classes.
# lines: none
