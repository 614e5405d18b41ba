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


def count_consistent(trees, X, y):
    good = 0
    ok = True
    for t in trees:
        preds = predict_tree(t, X)
        for i in range(len(y)):
            if preds[i] != y[i]:
                ok = False
        if ok:
            good += 1
    return good


# cause: The flag is not reset for each tree.
# lines: 20
