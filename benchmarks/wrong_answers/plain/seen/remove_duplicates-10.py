def remove_duplicates(items):
    l = []
    for i in range(len(items)):
        if i not in l:
            l.append(items[i])
    return l

# cause: It tests whether the position, not the item, is already in the result.
# lines: 4
