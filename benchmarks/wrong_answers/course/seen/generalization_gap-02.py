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


def nwrong(tree, X, y):
    c = 0
    for p, t in zip(predict_tree(tree, X), y):
        if p != t:
            c += 1
    return c

def generalization_gap(tree, X_train, y_train, X_test, y_test):
    n = len(y_train)
    Ein = nwrong(tree, X_train, y_train) / n
    Etest = nwrong(tree, X_test, y_test) / n
    return Etest - Ein

# cause: The test mistakes are divided by the size of the training set.
# lines: 28
