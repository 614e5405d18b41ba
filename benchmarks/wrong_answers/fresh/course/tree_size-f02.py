def tree_size(tree):
    if isinstance(tree, str):
        return 1
    if "threshold" in tree:
        return 1 + tree_size(tree["left"]) + tree_size(tree["right"])
    sizes = [tree_size(t) for t in tree["branches"].values()]
    return 1 + sum(sizes)


# cause: A leaf is recognized only as a string, so an integer leaf is treated as a question.
# lines: 2
