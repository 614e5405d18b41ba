def top_k(values, k):
    s = sorted(values)
    return s[0:k]

# cause: It sorts ascending and takes the smallest values.
# lines: 2, 3
