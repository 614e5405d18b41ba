def top_k(values, k):
    order = sorted(values)[::-1]
    # lists start at 0
    return order[0:k-1]

# cause: The slice stops one short and gives k - 1 values.
# lines: 4
