import numpy as np


def split_indices(n, n_test, rng):
    rows = rng.shuffle(list(range(n)))
    cut = n - n_test
    return np.array(rows[:cut]), np.array(rows[cut:])

# cause: rng.shuffle returns None, which is then sliced.
# lines: 5
