import numpy as np


def split_indices(n, n_test, rng):
    test = rng.choice(n, n_test)
    train = []
    for i in range(n):
        if i not in test:
            train.append(i)
    return np.array(train), test


# cause: The test rows are drawn with replacement.
# lines: 5
