def top_k(values, k):
    res = []
    while values and len(res) < k:
        highest = max(values)
        res.append(highest)
        values = [v for v in values if v != highest]
    return res


# cause: Every copy of the largest value is removed at once.
# lines: 6
