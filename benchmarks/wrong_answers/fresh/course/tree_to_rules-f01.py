def tree_to_rules(tree):
    rules = []

    def visit(node, path):
        if type(node) is not dict:
            rules.append((path, node))
            return
        for value in node["branches"]:
            path[node["feature"]] = value
            visit(node["branches"][value], path)

    visit(tree, {})
    return rules


# cause: One dictionary of conditions is shared by every rule.
# lines: 6, 9, 10
