def tree_depth(tree):
    if type(tree) != dict:
        return 0
    if "left" in tree:
        children = [tree["left"], tree["right"]]
    else:
        children = list(tree["branches"].values())
    deepest = 0
    for c in children:
        deepest = tree_depth(c)
    return deepest + 1


# cause: Keeps the depth of the last child instead of the deepest.
# lines: 10
