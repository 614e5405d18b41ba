import numpy as np


def count_ones(x):
    counts = []
    for num in x:
        ones = 0
        while num > 1:
            if num % 2 == 1:
                ones += 1
            num = num // 2
        counts.append(ones)
    return np.array(counts)


# cause: The loop stops at 1, so the leading one is never counted.
# lines: 8
