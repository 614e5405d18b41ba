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
    if type(tree) != dict:
        return tree
    f, t = tree["feature"], tree["threshold"]
    label = majority_label(y_train)
    if len(y_val) == 0:
        return label
    tl = X_train[:, f] <= t
    vl = X_val[:, f] <= t
    left = reduced_error_prune(tree["left"], X_train[tl], y_train[tl], X_val[vl], y_val[vl])
    right = reduced_error_prune(tree["right"], X_train[~tl], y_train[~tl], X_val[~vl], y_val[~vl])
    keep = sum(p != true for p, true in zip(predict_tree(tree, X_val), y_val))
    cut = sum(label != true for true in y_val)
    if cut < keep:
        return label
    return {"feature": f, "threshold": t, "left": left, "right": right}


# cause: Two mistakes: the subtree is scored before its children were pruned, and a tie keeps the question.
# lines: 34, 36
