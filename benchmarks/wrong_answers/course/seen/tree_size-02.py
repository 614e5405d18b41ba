import numpy as np


def children(t):
    if "branches" in t:
        return list(t["branches"].values())
    return [t["left"], t["right"]]

def tree_size(tree):
    if type(tree) != dict:
        return 1
    count = 0
    for c in children(tree):
        count = count + tree_size(c)
    return count

# cause: The question nodes themselves are not counted.
# lines: 12
