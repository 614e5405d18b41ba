import numpy as np


def split_accuracy(feature, labels):
    for v in np.unique(feature):
        u, c = np.unique(labels[feature == v], return_counts=True)
        hits = max(c)
    return hits / len(labels) * 100

# cause: The count of right rows is overwritten for each branch.
# lines: 7
# cause: It returns a percentage instead of a share.
# lines: 8
