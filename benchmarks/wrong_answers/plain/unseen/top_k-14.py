def top_k(values, k):
    order = sorted(values, reverse=True)
    winners = []
    for v in order[:k]:
        winners.append(values.index(v))
    return winners

# cause: It returns positions instead of values.
# lines: 5
