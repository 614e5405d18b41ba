import numpy as np


def cheapest_threshold(scores, labels, miss_cost, alarm_cost):
    totals = []
    for t in np.unique(scores):
        alarm = scores >= t
        fn = np.sum(labels[~alarm] == 1)
        fp = np.sum(labels[alarm] == 0)
        totals.append(fn * miss_cost + fp * alarm_cost)
    best = np.argmin(totals)
    return scores[best]


# cause: The position among the sorted unique scores is used to index the unsorted scores.
# lines: 12
