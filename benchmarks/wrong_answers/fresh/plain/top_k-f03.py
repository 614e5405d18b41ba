def top_k(values, k):
    pool = values.copy()
    top = []
    for i in range(k):
        m = max(pool)
        top.append(m)
        pool.remove(m)
    return top


# cause: Takes max of an empty list when there are fewer than k values.
# lines: 4
