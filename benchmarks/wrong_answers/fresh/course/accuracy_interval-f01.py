import math


def accuracy_interval(n_right, n, z):
    p = n_right / n
    middle = p + z * z / (2 * n)
    root = math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    denom = 1 + z * z / n
    low = middle - z * root / denom
    high = middle + z * root / denom
    return low, high


# cause: Only the margin is divided by the denominator, not the centre.
# lines: 9, 10
