import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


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


def reduced_error_prune(tree, X_train, y_train, X_val, y_val):
    if not isinstance(tree, dict):
        return tree
    j, t = tree["feature"], tree["threshold"]
    a = X_train[:, j] <= t
    b = X_val[:, j] <= t
    new = {"feature": j, "threshold": t}
    new["left"] = reduced_error_prune(tree["left"], X_train[a], y_train[a], X_val[b], y_val[b])
    new["right"] = reduced_error_prune(tree["right"], X_train[~a], y_train[~a], X_val[~b], y_val[~b])
    leaf = majority_label(y_train)
    err_tree = np.mean(predict_tree(new, X_val) != y_val)
    err_leaf = np.mean(y_val != leaf)
    if err_leaf < err_tree:
        return leaf
    return new

# cause: It compares mean errors, which are nan when no validation row arrives, so that question is kept.
# lines: 33, 34
# cause: On a tie it keeps the subtree instead of the leaf.
# lines: 35
