import numpy as np


def expected_errors(n, d, sigma):
    s2 = sigma*sigma
    train = s2*(n-d)/n
    same = s2*(n+d)/n
    new = s2*d/(n-d-1)
    return train, same, new

# cause: The third error leaves out the noise itself (the 1 + term).
# lines: 8
