import numpy as np


def least_squares(X, y):
    A = X.T @ X
    b = X.T @ y
    w = b / A
    return w

# cause: It divides element by element instead of solving the linear system.
# lines: 7
