import numpy as np


def count_ones(x):
    return np.array([str(num).count("1") for num in x])

# cause: It counts the ones in the decimal digits instead of the binary ones.
# lines: 5
