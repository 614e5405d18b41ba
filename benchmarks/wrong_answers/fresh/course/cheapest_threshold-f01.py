def cheapest_threshold(scores, labels, miss_cost, alarm_cost):
    costs = {}
    cost = 0
    for t in scores:
        for s, lab in zip(scores, labels):
            if s >= t and lab == 0:
                cost += alarm_cost
            elif s < t and lab == 1:
                cost += miss_cost
        costs[t] = cost
    return min(costs, key=costs.get)


# cause: The cost is not reset for each threshold.
# lines: 3
