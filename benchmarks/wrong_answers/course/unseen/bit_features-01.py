import numpy as np


def bit_features(x, n_bits):
    rows = []
    for num in x:
        digits = []
        for k in range(n_bits):
            digits.append(num % 2)
            num = num // 2
        rows.append(digits)
    return np.array(rows)

# cause: The digits are collected lowest first and never reversed.
# lines: 9, 11
