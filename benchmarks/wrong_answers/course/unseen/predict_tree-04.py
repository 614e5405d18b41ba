import numpy as np


def predict_tree(tree, X):
    res = []
    for i in range(len(X)):
        cur = tree
        while isinstance(cur, dict):
            v = X[i][cur["feature"]]
            if "left" in cur:
                cur = cur["left"] if v <= cur["threshold"] else cur["right"]
            else:
                try:
                    cur = cur["branches"][v]
                except KeyError:
                    cur = tree["default"]
        res.append(cur)
    return np.array(res)

# cause: An unseen value gets the root's default instead of the current node's.
# lines: 16
