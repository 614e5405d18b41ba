def remove_duplicates(items):
    first = []
    again = []
    for v in items:
        if v in first:
            again.append(v)
        else:
            first.append(v)
    return again

# cause: It returns the values that are repeated instead of the first occurrences.
# lines: 9
