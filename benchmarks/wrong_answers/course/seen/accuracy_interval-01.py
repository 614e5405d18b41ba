import math
import numpy as np


def accuracy_interval(n_right, n, z):
    p = n_right/n
    mid = p + z**2/2*n
    pm = z*math.sqrt(p*(1-p)/n + z**2/(4*n**2))
    d = 1 + z**2/n
    return ((mid-pm)/d, (mid+pm)/d)

# cause: z**2/2*n multiplies by n instead of dividing by 2n.
# lines: 7
