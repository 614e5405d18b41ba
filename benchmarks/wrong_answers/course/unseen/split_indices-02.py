import numpy as np


def split_indices(n, n_test, rng):
    cards = np.arange(n)
    rng.permutation(cards)
    return cards[n_test:], cards[:n_test]

# cause: The result of rng.permutation is thrown away, so the rows are never shuffled.
# lines: 6
