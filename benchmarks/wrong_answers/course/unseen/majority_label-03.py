import numpy as np


def majority_label(labels):
    winner = labels[0]
    for item in labels:
        if labels.count(item) > labels.count(winner):
            winner = item
    return winner

# cause: A NumPy array has no count method.
# lines: 7
