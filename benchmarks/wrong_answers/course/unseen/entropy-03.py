import math
import numpy as np


def entropy(labels):
    freq = {}
    for a in labels:
        if a not in freq:
            freq[a] = 0
        else:
            freq[a] += 1
    ent = 0
    for a in freq:
        p = freq[a] / len(labels)
        if p > 0:
            ent = ent - p * math.log(p)
    return ent

# cause: Each class's count starts at 0 on first sight, so it is one too low.
# lines: 9
# cause: It uses the natural logarithm rather than base 2.
# lines: 16
