import numpy as np


def bit_features(x, n_bits):
    rows = []
    for number in x:
        digits = [int(ch) for ch in bin(number)[2:]]
        while len(digits) < n_bits:
            digits.append(0)
        rows.append(digits)
    return np.array(rows)


# cause: The padding zeros go behind the digits instead of in front.
# lines: 9
