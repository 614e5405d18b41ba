def remove_duplicates(items):
    res = []
    for i in range(len(items)):
        if items[i] not in items[i+1:]:
            res.append(items[i])
    return res

# cause: It keeps the last occurrence of each value instead of the first.
# lines: 4
