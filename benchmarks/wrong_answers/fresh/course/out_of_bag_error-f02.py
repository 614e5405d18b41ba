import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def out_of_bag_error(predictions, bags, labels):
    mistakes = []
    for row in range(predictions.shape[1]):
        left_out = bags[:, row] != row
        if left_out.any():
            vote = majority_label(predictions[left_out, row])
            mistakes.append(vote != labels[row])
    return np.mean(mistakes)


# cause: Treats bags[b, i] as saying whether row i is in bag b.
# lines: 12
