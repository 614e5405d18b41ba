import numpy as np


def accuracy_interval(n_right, n, z):
    phat = n_right / n
    a = phat + z * z / (2 * n)
    b = z * np.sqrt(phat * (1 - phat) / n + z * z / (4 * n * n))
    c = 1 + z * z / n
    low = a - b / c
    high = a + b / c
    return low, high

# cause: Only the half-width is divided by the denominator, not the centre.
# lines: 9, 10
