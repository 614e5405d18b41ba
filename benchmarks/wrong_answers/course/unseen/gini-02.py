import numpy as np


def gini(labels):
    G = 0
    for k in set(labels):
        pk = list(labels).count(k) / len(labels)
        G += 1 - pk**2
    return G

# cause: The 1 minus is applied for every class instead of once.
# lines: 8
