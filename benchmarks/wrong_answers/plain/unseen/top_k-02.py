def top_k(values, k):
    values = sorted(values)
    biggest = values[-k:]
    biggest.reverse()
    return biggest

# cause: With k = 0 the slice [-0:] is the whole list.
# lines: 3
