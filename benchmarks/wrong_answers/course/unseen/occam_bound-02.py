import numpy as np


def occam_bound(n_hypotheses, n, delta):
    a = np.log2(n_hypotheses)
    b = np.log2(1 / delta)
    bound = (a + b) / n
    if bound > 1:
        bound = 1
    return bound

# cause: It uses base-2 logarithms instead of natural ones.
# lines: 5, 6
# cause: It caps the bound at 1.
# lines: 8, 9
