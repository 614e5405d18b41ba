def insertion_point(items, x):
    for j in range(len(items)):
        if items[j] >= x:
            # goes before this one
            return j - 1
    return -1

# cause: It returns one less than the right position.
# lines: 5
# cause: It returns -1 when x belongs at the end.
# lines: 6
