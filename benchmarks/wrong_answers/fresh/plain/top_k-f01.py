def top_k(values, k):
    if k == 0:
        return []
    in_order = sorted(values)
    biggest = in_order[-k:]
    return biggest


# cause: The k largest are returned smallest first.
# lines: 5, 6
