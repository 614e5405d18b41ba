import numpy as np


def bootstrap_indices(n, rng):
    sample = []
    while len(sample) < n:
        sample.append(rng.integers(0, n - 1))
    return np.array(sample)


# cause: The upper end of integers is excluded, so the last row is never drawn.
# lines: 7
