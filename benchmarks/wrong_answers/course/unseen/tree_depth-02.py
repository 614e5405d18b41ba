import numpy as np


def tree_depth(tree):
    if type(tree) != dict:
        return 0
    if "threshold" in tree:
        d = max(tree_depth(tree["left"]), tree_depth(tree["right"]))
    else:
        for key in tree["branches"]:
            d = tree_depth(tree["branches"][key])
    return d + 1

# cause: For categorical questions it keeps the last branch's depth instead of the largest.
# lines: 11
