import numpy as np


def tree_to_rules(tree):
    out = []
    j = tree["feature"]
    for v, child in tree["branches"].items():
        if isinstance(child, dict):
            out += tree_to_rules(child)
        else:
            out.append(({j: v}, child))
    return out

# cause: The parent's condition is not added to the rules of a subtree.
# lines: 9
# cause: A tree that is a single leaf is not handled.
# lines: 6
