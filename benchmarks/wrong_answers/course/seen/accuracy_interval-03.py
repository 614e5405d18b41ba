import numpy as np


def accuracy_interval(n_right, n, z):
    p = n_right / n
    bottom = 1 + (z**2) / n
    centre = (p + (z**2) / (2*n)) / bottom
    inside = (p * (1-p)) / n + (z**2) / (4*n)**2
    half = z * inside**0.5 / bottom
    return centre - half, centre + half

# cause: Under the root it uses (4n) squared instead of 4 times n squared.
# lines: 8
