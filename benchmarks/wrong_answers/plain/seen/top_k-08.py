def top_k(values, k):
    if k >= len(values):
        return values
    res = []
    for n in range(k):
        m = max(values)
        res.append(m)
        values.remove(m)
    return res

# cause: When there are too few values it returns them unsorted.
# lines: 3
