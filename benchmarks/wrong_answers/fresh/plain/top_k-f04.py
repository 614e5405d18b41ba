def top_k(values, k):
    left = values[:]
    found = []
    while len(found) < k and len(left) > 0:
        big = 0
        for v in left:
            if v > big:
                big = v
        found.append(big)
        if big in left:
            left.remove(big)
    return found


# cause: The search for the largest starts at 0, which fails for negative values.
# lines: 5
