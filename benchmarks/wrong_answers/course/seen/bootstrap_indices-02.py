import numpy as np


def bootstrap_indices(n, rng):
    rng = np.random.default_rng(0)
    return rng.choice(np.arange(n), size=n, replace=True)

# cause: It makes a newly seeded generator, so every call gives the same sample.
# lines: 5
