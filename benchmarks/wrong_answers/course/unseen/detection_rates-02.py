import numpy as np


def detection_rates(matrix):
    correct = matrix.diagonal()
    totals = sum(matrix)
    return correct / totals

# cause: The built-in sum of a matrix gives column totals, not row totals.
# lines: 6
