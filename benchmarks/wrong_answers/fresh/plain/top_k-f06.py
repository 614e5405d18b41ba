def top_k(values, k):
    if len(values) < k:
        return values
    desc = sorted(values, reverse=True)
    return desc[0 : k - 1]


# cause: Two mistakes: a short list is returned unsorted, and the slice stops one early.
# lines: 3, 5
