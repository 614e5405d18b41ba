def remove_duplicates(items):
    counts = {}
    for i in items:
        counts[i] = counts.get(i, 0) + 1
    return [i for i in counts if counts[i] == 1]

# cause: It drops every value that is repeated instead of keeping one copy.
# lines: 5
