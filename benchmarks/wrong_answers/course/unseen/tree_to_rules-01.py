import numpy as np


def collect(node, conds, rules):
    if not isinstance(node, dict):
        rules.append((conds, node))
        return
    for v in node["branches"]:
        conds[node["feature"]] = v
        collect(node["branches"][v], conds, rules)

def tree_to_rules(tree):
    rules = []
    collect(tree, {}, rules)
    return rules

# cause: All the rules share one conditions dictionary, which is never copied.
# lines: 6, 9
