def top_k(values, k):
    picked = []
    for v in sorted(values, reverse=True):
        picked.append(v)
        if len(picked) == k:
            break
    return picked

# cause: The length is checked after appending, so k = 0 returns everything.
# lines: 4, 5
