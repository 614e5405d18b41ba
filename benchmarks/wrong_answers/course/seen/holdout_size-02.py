import math
import numpy as np


def holdout_size(epsilon, delta, n_hypotheses):
    rhs = math.log(delta / (2 * n_hypotheses))
    n = rhs / (2 * epsilon * epsilon)
    return math.ceil(n)

# cause: The logarithm is upside down, so the answer is negative.
# lines: 6, 7
