import math


def vc_bound(n, d_vc, delta):
    m = 0
    for i in range(d_vc):
        m += math.comb(n, i)
    inside = 8 / n * math.log(4 * m / delta)
    return inside**0.5


# cause: Two mistakes: the sum stops before d_vc, and it uses n in place of 2n.
# lines: 6, 7
