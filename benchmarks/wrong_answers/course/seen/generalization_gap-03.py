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


def generalization_gap(tree, X_train, y_train, X_test, y_test):
    a = (predict_tree(tree, X_train) != y_train).sum()
    b = (predict_tree(tree, X_test) != y_test).sum()
    return abs(b - a)

# cause: It counts mistakes rather than taking their share.
# lines: 19, 20
# cause: It takes the absolute value, though the gap can be negative.
# lines: 21
