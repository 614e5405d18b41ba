import numpy as np


def tree_depth(tree):
    if not isinstance(tree, dict):
        return 0
    subs = tree["branches"].values() if "branches" in tree else [tree["left"], tree["right"]]
    depth = 1
    for s in subs:
        depth += tree_depth(s)
    return depth

# cause: It adds up the subtrees' depths instead of taking the deepest.
# lines: 10
