def top_k(values, k):
    sorted(values, reverse=True)
    return values[:k]

# cause: The result of sorted is thrown away.
# lines: 2
