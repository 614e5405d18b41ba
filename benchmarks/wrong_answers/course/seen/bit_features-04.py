import numpy as np


def tobin(v, n):
    b = [int(ch) for ch in format(v, "b")]
    while len(b) < n:
        b.append(0)
    return b

def bit_features(x, n_bits):
    return np.array([tobin(v, n_bits) for v in x])

# cause: The padding zeros go behind the digits instead of in front.
# lines: 7
