def predict_tree(tree, X):
    answers = []
    for row in X:
        while type(tree) == dict:
            val = row[tree["feature"]]
            if "threshold" in tree:
                if val <= tree["threshold"]:
                    tree = tree["left"]
                else:
                    tree = tree["right"]
            elif val in tree["branches"]:
                tree = tree["branches"][val]
            else:
                tree = tree["default"]
        answers.append(tree)
    return answers


# cause: tree is overwritten while walking, so later rows start at the first row's leaf.
# lines: 4, 8, 10, 12, 14
