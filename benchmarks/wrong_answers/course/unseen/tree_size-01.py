import numpy as np


def tree_size(tree):
    if not isinstance(tree, dict):
        return 1
    if "threshold" in tree:
        return 1 + tree_size(tree["left"]) + tree_size(tree["right"])
    size = 1
    for b in tree["branches"]:
        size += tree_size(b)
    return size

# cause: It loops over the branch keys rather than the subtrees.
# lines: 10, 11
