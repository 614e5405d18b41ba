import numpy as np


def tree_depth(tree):
    if isinstance(tree, dict) == False:
        return 1
    depths = []
    for sub in tree['branches'].values():
        depths.append(tree_depth(sub))
    return 1 + max(depths)

# cause: A leaf is given depth 1 instead of 0.
# lines: 6
# cause: Numeric questions are not handled.
# lines: 8
