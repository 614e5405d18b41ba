import numpy as np


def bootstrap_indices(n, rng):
    idx = rng.randint(0, n, size=n)
    return idx

# cause: A Generator has no randint method.
# lines: 5
