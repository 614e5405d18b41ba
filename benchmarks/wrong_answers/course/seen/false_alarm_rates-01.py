import numpy as np


def detection_rates(matrix):
    return matrix.diagonal() / matrix.sum(axis=1)


def false_alarm_rates(matrix):
    # whatever is not detected is a false alarm
    return 1 - detection_rates(matrix)

# cause: It returns one minus the detection rate, which is the miss rate.
# lines: 10
