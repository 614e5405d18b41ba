import numpy as np


def cheapest_threshold(scores, labels, miss_cost, alarm_cost):
    total = []
    for t in sorted(scores):
        alarm = scores >= t
        misses = np.sum(~alarm & (labels == 1))
        false = np.sum(alarm & (labels == 0))
        total.append(misses * miss_cost + false * alarm_cost)
    return scores[np.argmin(total)]

# cause: The position of the best cost among the sorted thresholds is looked up in the unsorted scores.
# lines: 11
