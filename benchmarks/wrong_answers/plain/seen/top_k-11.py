def top_k(values, k):
    values.sort()
    start = len(values) - k
    return values[start:]

# cause: The result is left smallest first.
# lines: 4
# cause: When k exceeds the length, the start goes negative and values are lost.
# lines: 3
