import numpy as np


def entropy(labels):
    classes, counts = np.unique(labels, return_counts=True)
    probs = counts / len(classes)
    terms = probs * np.log(probs)
    return -terms.sum()


# cause: Two mistakes: the counts are divided by the number of classes, and the logarithm is natural.
# lines: 6, 7
