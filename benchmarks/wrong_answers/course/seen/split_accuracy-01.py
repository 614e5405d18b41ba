import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def split_accuracy(feature, labels):
    accs = []
    for v in set(feature):
        branch = labels[feature == v]
        accs.append(np.mean(branch == majority_label(branch)))
    return np.mean(accs)

# cause: It averages the branches' accuracies without weighting them by size.
# lines: 13, 14
