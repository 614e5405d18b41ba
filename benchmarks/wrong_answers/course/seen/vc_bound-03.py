import math
import numpy as np


def growth(N, d):
    tot = 0
    for i in range(d + 1):
        tot = tot + math.comb(N, d)
    return tot

def vc_bound(n, d_vc, delta):
    inside = (8 / n) * math.log((4 * growth(2 * n, d_vc)) / delta)
    return inside ** 0.5

# cause: Every term of the sum uses d_vc instead of the loop variable.
# lines: 8
