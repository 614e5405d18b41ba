import numpy as np


def expected_errors(n, d, sigma):
    var = sigma ** 2
    k = (d + 1) / n
    return (var * (1 - k), var * (1 + k), var * (1 + d / (n - d - 1)))

# cause: It uses d + 1 weights, though d already counts all of them.
# lines: 6
