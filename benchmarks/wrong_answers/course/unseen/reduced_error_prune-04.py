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
    if len(y_val) == 0:
        return majority_label(y_train)
    node = tree.copy()
    m = X_train[:, node["feature"]] <= node["threshold"]
    v = X_val[:, node["feature"]] <= node["threshold"]
    node["left"] = reduced_error_prune(node["left"], X_train[m], y_train[m], X_val[v], y_val[v])
    node["right"] = reduced_error_prune(node["right"], X_train[~m], y_train[~m], X_val[~v], y_val[~v])
    leaf = majority_label(y_val)
    if np.sum(y_val != leaf) <= np.sum(predict_tree(node, X_val) != y_val):
        return leaf
    return node

# cause: The leaf takes the commonest validation label instead of the commonest training label.
# lines: 33
