import numpy as np


def tree_to_rules(tree):
    if type(tree) != dict:
        return [({}, tree)]
    allrules = []
    for val, sub in tree["branches"].items():
        for cond, lab in tree_to_rules(sub):
            cond[tree["feature"]] = val
        allrules.append((cond, lab))
    return allrules

# cause: The append is outside the inner loop, so only the last rule of each subtree is kept.
# lines: 11
