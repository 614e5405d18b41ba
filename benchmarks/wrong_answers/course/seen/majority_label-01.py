import numpy as np


def majority_label(labels):
    d = {}
    for l in labels:
        if l in d:
            d[l] += 1
        else:
            d[l] = 1
    return max(d)

# cause: max of the dict gives the largest label, not the commonest.
# lines: 11
