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


def count_consistent(trees, X, y):
    good = 0
    allright = True
    for tree in trees:
        p = predict_tree(tree, X)
        for i in range(len(y)):
            if p[i] != y[i]:
                allright = False
        if allright:
            good += 1
    return good

# cause: The flag is not reset for each tree, so no tree counts after the first that fails.
# lines: 20
