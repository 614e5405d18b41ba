import numpy as np


def holdout_size(epsilon, delta, n_hypotheses):
    n = np.log(2 * n_hypotheses / delta) / (2 * epsilon ** 2)
    return int(round(n))

# cause: It rounds to the nearest whole number instead of up.
# lines: 6
