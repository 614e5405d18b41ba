import numpy as np


def split_indices(n, n_test, rng):
    rows = np.arange(n)
    mixed = rng.shuffle(rows)
    test_rows = mixed[:n_test]
    train_rows = mixed[n_test:]
    return train_rows, test_rows


# cause: shuffle works in place and returns None.
# lines: 6
