import numpy as np


def accuracy_interval(n_right, n, z):
    phat = n_right / n
    a = phat + z**2 / 2 * n
    b = z * np.sqrt(phat * (1 - phat) / n + z**2 / 4 * n**2)
    c = 1 + z**2 / n
    return ((a - b) / c, (a + b) / c)


# cause: Missing brackets round 2n and 4n^2, so they multiply instead of dividing.
# lines: 6, 7
