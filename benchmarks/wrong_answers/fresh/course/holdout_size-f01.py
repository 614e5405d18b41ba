import math


def holdout_size(epsilon, delta, n_hypotheses):
    top = n_hypotheses * math.log(2 / delta)
    bottom = 2 * epsilon**2
    return math.ceil(top / bottom)


# cause: The factor M is taken outside the logarithm when solving for n.
# lines: 5
