import math


def entropy(labels):
    labels = list(labels)
    H = 0
    for lab in labels:
        p = labels.count(lab) / len(labels)
        H = H - p * math.log(p, 2)
    return H


# cause: Sums over every row rather than over the distinct classes.
# lines: 7
