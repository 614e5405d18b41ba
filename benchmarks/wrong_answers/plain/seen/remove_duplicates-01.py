def remove_duplicates(items):
    unique = set(items)
    return list(unique)

# cause: A set does not keep the original order.
# lines: 2
