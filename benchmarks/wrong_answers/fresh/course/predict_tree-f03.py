def predict_tree(tree, X):
    y = []
    for i in range(X.shape[0]):
        cur = tree
        while isinstance(cur, dict):
            f = cur["feature"]
            if "left" in cur.keys():
                cur = cur["left"] if X[i, f] < cur["threshold"] else cur["right"]
            else:
                try:
                    cur = cur["branches"][X[i, f]]
                except KeyError:
                    cur = tree["default"]
        y.append(cur)
    return y


# cause: Two mistakes: the root's default is used at every node, and a value on the threshold goes right.
# lines: 8, 13
