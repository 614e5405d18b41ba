import numpy as np


def tree_size(tree):
    if type(tree) == str:
        return 1
    elif "left" in tree:
        return tree_size(tree["left"]) + tree_size(tree["right"]) + 1
    else:
        return sum([tree_size(s) for s in tree["branches"].values()]) + 1

# cause: Only strings are recognised as leaves, so integer leaves crash.
# lines: 5
