import numpy as np


def predict_tree(tree, X):
    out = []
    for x in X:
        node = tree
        while isinstance(node, dict):
            v = x[node["feature"]]
            if "threshold" in node:
                node = node["left"] if v <= node["threshold"] else node["right"]
            else:
                node = node["branches"].get(v, node["default"])
        out.append(node)
    return np.array(out)


def count_consistent(trees, X, y):
    n = 0
    for tree in trees:
        out = np.array(predict_tree(tree, X))
        if out.all() == y.all():
            n += 1
    return n


# cause: Compares .all() of each array instead of comparing the arrays.
# lines: 22
