import numpy as np


def walk(node, row):
    if type(node) is not dict:
        return node
    val = row[node['feature']]
    if 'threshold' in node:
        if val <= node['threshold']:
            walk(node['left'], row)
        else:
            walk(node['right'], row)
    else:
        return walk(node['branches'].get(val, node['default']), row)

def predict_tree(tree, X):
    answers = []
    for row in X:
        answers.append(walk(tree, row))
    return answers

# cause: The recursive calls for numeric questions are not returned.
# lines: 10, 12
