import math
import numpy as np


def vc_bound(n, d_vc, delta):
    m = 0
    for i in range(d_vc):
        m += math.comb(2 * n, i)
    return math.sqrt(8 / n * math.log(4 * m / delta))

# cause: The sum stops before i = d_vc.
# lines: 7
