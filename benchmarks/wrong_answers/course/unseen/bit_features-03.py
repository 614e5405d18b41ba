import numpy as np


def bit_features(x, n_bits):
    B = np.zeros((len(x), n_bits), dtype=int)
    for j in range(n_bits):
        worth = 2 ^ (n_bits - 1 - j)
        B[:, j] = x // worth % 2
    return B

# cause: It uses ^ (exclusive or) for a power.
# lines: 7
