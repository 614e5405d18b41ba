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


def fits(tree, X, y):
    for a, b in zip(predict_tree(tree, X), y):
        if a == b:
            ok = True
        else:
            ok = False
    return ok

def count_consistent(trees, X, y):
    return len([t for t in trees if fits(t, X, y)])

# cause: The flag is overwritten on each row, so only the last row decides.
# lines: 21
