from math import log10


def occam_bound(n_hypotheses, n, delta):
    first = log10(abs(n_hypotheses))
    second = log10(1 / delta)
    eps = first + second / n
    return eps


# cause: Two mistakes: the logarithms are to base 10, and only the second is divided by n.
# lines: 5, 6, 7
