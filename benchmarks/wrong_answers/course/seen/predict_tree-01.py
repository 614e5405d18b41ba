import numpy as np


def predict_tree(tree, X):
    preds = []
    node = tree
    for x in X:
        while type(node) == dict:
            j = node["feature"]
            if "threshold" in node:
                if x[j] <= node["threshold"]:
                    node = node["left"]
                else:
                    node = node["right"]
            elif x[j] in node["branches"]:
                node = node["branches"][x[j]]
            else:
                node = node["default"]
        preds.append(node)
    return preds

# cause: The node is not reset to the root for each row, so all rows get the first row's label.
# lines: 6
