import numpy as np


def bootstrap_indices(n, rng):
    sample = []
    for i in range(n):
        sample.append(rng.integers(0, n - 1))
    return np.array(sample)

# cause: The upper limit of rng.integers is already excluded, so the last row is never drawn.
# lines: 7
