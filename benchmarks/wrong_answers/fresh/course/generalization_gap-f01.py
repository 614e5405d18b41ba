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


def score(tree, X, y):
    p = predict_tree(tree, X)
    hits = 0
    for a, b in zip(p, y):
        if a == b:
            hits += 1
    return hits / len(y)


def generalization_gap(tree, X_train, y_train, X_test, y_test):
    return score(tree, X_test, y_test) - score(tree, X_train, y_train)


# cause: Uses accuracies where errors are asked for, so the sign is reversed.
# lines: 22, 28
