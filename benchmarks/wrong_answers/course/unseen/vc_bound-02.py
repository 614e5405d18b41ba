import math
import numpy as np


def vc_bound(n, d_vc, delta):
    terms = [math.comb(n, i) for i in range(0, d_vc + 1)]
    m = sum(terms)
    return np.sqrt(8/n) * np.log(4*m/delta)

# cause: The binomials use n points instead of 2n.
# lines: 6
# cause: The square root covers only 8/n and not the logarithm.
# lines: 8
