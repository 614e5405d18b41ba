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
    if type(tree) != dict:
        return tree
    tree = dict(tree)
    for side in ["left", "right"]:
        tree[side] = reduced_error_prune(tree[side], X_train, y_train, X_val, y_val)
    lab = majority_label(y_train)
    keep = sum(predict_tree(tree, X_val) != y_val)
    cut = sum(y_val != lab)
    return lab if cut <= keep else tree

# cause: The children are pruned with all the rows instead of the rows that reach them.
# lines: 28
