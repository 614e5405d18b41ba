import numpy as np


def count_ones(x):
    res = []
    for n in x:
        ones = 0
        while n > 1:
            ones += n % 2
            n = n // 2
        res.append(ones)
    return np.array(res)

# cause: The loop stops at 1, so the leading one is never counted.
# lines: 8
