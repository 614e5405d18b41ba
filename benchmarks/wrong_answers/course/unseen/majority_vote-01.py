import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def majority_vote(predictions):
    winners = []
    for i in range(len(predictions)):
        winners.append(majority_label(predictions[i]))
    return np.array(winners)

# cause: It votes within each tree's row rather than down each example's column.
# lines: 11, 12
