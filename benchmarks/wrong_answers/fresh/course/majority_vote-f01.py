import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def majority_vote(predictions):
    winners = []
    for votes in predictions:
        winners.append(majority_label(votes))
    return np.array(winners)


# cause: Votes within each tree's row instead of down each example's column.
# lines: 11
