import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def split_accuracy(feature, labels):
    right = 0
    for value in np.unique(feature):
        branch = [labels[i] for i in range(len(labels)) if feature[i] == value]
        m = majority_label(np.array(branch))
        for lab in labels:
            if lab == m:
                right += 1
    return right / len(labels)


# cause: Counts the majority label among all the rows, not among the branch's rows.
# lines: 14
