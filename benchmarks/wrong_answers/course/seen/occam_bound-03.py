import math
import numpy as np


def occam_bound(n_hypotheses, n, delta):
    top = math.ln(n_hypotheses) + math.ln(1 / delta)
    return top / n

# cause: The natural logarithm is math.log; there is no math.ln.
# lines: 6
