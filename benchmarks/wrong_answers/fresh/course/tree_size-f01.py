def tree_size(tree):
    if not isinstance(tree, dict):
        return 1
    count = 1
    if "branches" in tree:
        for child in tree["branches"]:
            count += tree_size(child)
    else:
        count += tree_size(tree["left"])
        count += tree_size(tree["right"])
    return count


# cause: Loops over the keys of the branches, so each subtree counts as a leaf.
# lines: 6, 7
