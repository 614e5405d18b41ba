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


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def reduced_error_prune(tree, X_train, y_train, X_val, y_val):
    if not isinstance(tree, dict):
        return tree
    new = dict(tree)
    for side in ["left", "right"]:
        new[side] = reduced_error_prune(tree[side], X_train, y_train, X_val, y_val)
    leaf = majority_label(y_train)
    tree_wrong = np.sum(np.array(predict_tree(new, X_val)) != y_val)
    leaf_wrong = np.sum(y_val != leaf)
    if leaf_wrong <= tree_wrong:
        return leaf
    return new


# cause: The children are pruned with all the rows, not with those that reach them.
# lines: 28
