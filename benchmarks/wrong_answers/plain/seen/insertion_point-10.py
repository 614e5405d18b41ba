def insertion_point(items, x):
    found = -1
    for idx in range(len(items)):
        if items[idx] == x:
            found = idx
            break
    return found

# cause: It searches only for an equal item and gives -1 otherwise.
# lines: 2, 4
