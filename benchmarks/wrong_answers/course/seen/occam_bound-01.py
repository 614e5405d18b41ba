import numpy as np


def occam_bound(n_hypotheses, n, delta):
    eps = np.log(n_hypotheses) + np.log(1/delta) / n
    return eps

# cause: Only the second logarithm is divided by n.
# lines: 5
