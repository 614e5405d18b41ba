from collections import Counter


def gini(labels):
    g = 1
    for name, count in Counter(labels).items():
        p = count / len(labels)
        g -= p ^ 2
    return g


# cause: Uses ^ for a power.
# lines: 8
