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
    e_train = np.mean(predict_tree(tree, X_train) == y_train)
    e_test = np.mean(predict_tree(tree, X_test) == y_test)
    return e_test - e_train

# cause: It subtracts accuracies instead of errors, so the sign is flipped.
# lines: 19, 20
