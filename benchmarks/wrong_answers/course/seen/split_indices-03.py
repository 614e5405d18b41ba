import numpy as np


def split_indices(n, n_test, rng):
    order = rng.permutation(n)
    train = order[:n_test]
    test = order[n_test:]
    return (train, test)

# cause: The training part gets n_test rows and the test part gets the rest.
# lines: 6, 7
