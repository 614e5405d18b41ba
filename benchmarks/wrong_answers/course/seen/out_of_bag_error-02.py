import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def out_of_bag_error(predictions, bags, labels):
    mistakes = []
    for i in range(len(labels)):
        voters = bags[:, i] != i
        if voters.any():
            guess = majority_label(predictions[voters, i])
            mistakes.append(guess != labels[i])
    return np.mean(mistakes)

# cause: It checks only position i of each bag rather than whether the bag holds i anywhere.
# lines: 12
