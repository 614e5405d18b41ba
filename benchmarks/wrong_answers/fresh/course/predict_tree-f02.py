def walk(node, x):
    if not isinstance(node, dict):
        return node
    j = node["feature"]
    if "branches" in node:
        if x[j] not in node["branches"]:
            return node["default"]
        return walk(node["branches"][x[j]], x)
    if x[j] <= node["threshold"]:
        walk(node["left"], x)
    else:
        walk(node["right"], x)


def predict_tree(tree, X):
    return [walk(tree, x) for x in X]


# cause: The recursive calls for a numeric question are not returned.
# lines: 10, 12
