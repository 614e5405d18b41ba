def top_k(values, k):
    vals = values[:]
    top = []
    for i in range(min(k, len(vals))):
        big = 0
        for v in vals:
            if v > big:
                big = v
        top.append(big)
        if big in vals:
            vals.remove(big)
    return top

# cause: The running maximum starts at 0, which is wrong for negative values.
# lines: 5
