import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def split_accuracy(feature, labels):
    right = 0
    for v in np.unique(feature):
        sub = labels[feature == v]
        guess = majority_label(labels)
        for s in sub:
            if s == guess:
                right += 1
    return right / len(labels)

# cause: Each branch predicts the majority of all the labels instead of its own.
# lines: 13
