import numpy as np


def majority_label(labels):
    classes, counts = np.unique(labels, return_counts=True)
    i = np.argmax(counts)
    return labels[i]

# cause: The position among the distinct classes is looked up in the original labels.
# lines: 7
