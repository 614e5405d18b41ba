import numpy as np


def bit_features(x, n_bits):
    out = []
    for n in x:
        s = bin(n)[2:].zfill(n_bits)
        out.append(list(s))
    return np.array(out)

# cause: The digits stay as characters and are never turned into numbers.
# lines: 8
