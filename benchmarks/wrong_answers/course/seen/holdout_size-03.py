import numpy as np


def holdout_size(epsilon, delta, n_hypotheses):
    M = n_hypotheses
    size = M * np.log(2 / delta) / (2 * epsilon**2)
    return int(size)

# cause: The number of hypotheses multiplies outside the logarithm.
# lines: 6
# cause: It truncates instead of rounding up.
# lines: 7
