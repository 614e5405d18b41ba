import numpy as np


def cost_of(t, scores, labels, mc, ac):
    alarms = np.sum(scores >= t)
    missed = np.sum(labels[scores < t])
    return alarms * ac + missed * mc

def cheapest_threshold(scores, labels, miss_cost, alarm_cost):
    c = [cost_of(t, scores, labels, miss_cost, alarm_cost) for t in scores]
    return scores[c.index(min(c))]

# cause: Every alarm is charged, including the correct alarms on class 1.
# lines: 5
