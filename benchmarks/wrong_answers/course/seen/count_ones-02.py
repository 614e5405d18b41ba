import numpy as np


def count_ones(x):
    total = np.zeros(len(x), dtype=int)
    for i in range(10):
        total = total + x % 2
        x = x // 2
    return total

# cause: It looks at only the lowest ten binary digits.
# lines: 6
