import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def split_accuracy(feature, labels):
    accs = []
    for v in set(feature):
        group = labels[feature == v]
        pred = majority_label(group)
        accs.append((group == pred).sum() / len(group))
    return sum(accs) / len(accs)


# cause: Averages the branches' accuracies without weighting them by size.
# lines: 14, 15
