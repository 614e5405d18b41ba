import numpy as np


def gini(labels):
    counter = {}
    for x in labels:
        counter[x] = counter.get(x, 0) + 1
    imp = 1
    for x in counter:
        share = counter[x] / len(labels)
        imp -= share*2
    return imp

# cause: The share is doubled instead of squared.
# lines: 11
