def top_k(values, k):
    copy = list(values)
    copy.reverse()
    best = []
    for c in copy:
        if len(best) < k:
            best.append(c)
    return best

# cause: It reverses the list instead of sorting it.
# lines: 3
