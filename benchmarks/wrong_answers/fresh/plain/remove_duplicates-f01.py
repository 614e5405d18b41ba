def remove_duplicates(items):
    unique = set()
    for i in items:
        unique.add(i)
    return list(unique)


# cause: A set does not keep the original order.
# lines: 2, 5
