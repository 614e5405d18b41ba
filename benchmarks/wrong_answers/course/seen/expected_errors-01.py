import numpy as np


def expected_errors(n, d, sigma):
    e_in = sigma * (1 - d / n)
    e_fresh = sigma * (1 + d / n)
    e_new = sigma * (1 + d / (n - d - 1))
    return e_in, e_fresh, e_new

# cause: It uses sigma where the variance sigma squared is needed.
# lines: 5, 6, 7
