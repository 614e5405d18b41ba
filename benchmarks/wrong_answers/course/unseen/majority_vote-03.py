import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def majority_vote(predictions):
    out = np.zeros(predictions.shape[1])
    for i, col in enumerate(predictions.T):
        out[i] = majority_label(col)
    return out

# cause: The output is a float array, which cannot hold string labels.
# lines: 10
