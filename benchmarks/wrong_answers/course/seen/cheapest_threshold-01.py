import numpy as np


def cheapest_threshold(scores, labels, miss_cost, alarm_cost):
    costs = {}
    cost = 0
    for t in scores:
        for s, l in zip(scores, labels):
            if s >= t and l == 0:
                cost += alarm_cost
            elif s < t and l == 1:
                cost += miss_cost
        costs[t] = cost
    return min(costs, key=costs.get)

# cause: The cost is not reset for each threshold, so it keeps growing.
# lines: 6
