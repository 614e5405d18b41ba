import numpy as np


def count_ones(x):
    left = x.copy()
    c = np.zeros(len(x))
    while (left > 0).all():
        c += left % 2
        left //= 2
    return c

# cause: The loop stops as soon as any one number reaches 0.
# lines: 7
