import numpy as np


def one(t, x):
    if not isinstance(t, dict):
        return t
    if "branches" in t:
        return one(t["branches"][x[t["feature"]]], x)
    if x[t["feature"]] < t["threshold"]:
        return one(t["left"], x)
    return one(t["right"], x)

def predict_tree(tree, X):
    return [one(tree, x) for x in X]

# cause: A value with no branch is not sent to the default.
# lines: 8
# cause: A value equal to the threshold goes right instead of left.
# lines: 9
