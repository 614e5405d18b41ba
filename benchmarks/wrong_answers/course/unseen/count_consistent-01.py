import numpy as np


def predict_tree(tree, X):
    out = []
    for row in X:
        node = tree
        while isinstance(node, dict):
            v = row[node["feature"]]
            if "threshold" in node:
                node = node["left"] if v <= node["threshold"] else node["right"]
            else:
                node = node["branches"].get(v, node["default"])
        out.append(node)
    return np.array(out)


def count_consistent(trees, X, y):
    n = 0
    for t in trees:
        if predict_tree(t, X) == y:
            n += 1
    return n

# cause: An array of comparisons is used as one truth value.
# lines: 21
