import numpy as np


def cheapest_threshold(scores, labels, miss_cost, alarm_cost):
    best = 999999
    for t in scores:
        pred = (scores > t).astype(int)
        c = 0
        for i in range(len(pred)):
            if pred[i] < labels[i]:
                c = c + miss_cost
            if pred[i] > labels[i]:
                c = c + alarm_cost
        if c < best:
            best = c
    return best

# cause: A score equal to the threshold does not raise the alarm.
# lines: 7
# cause: It returns the lowest cost instead of its threshold.
# lines: 16
