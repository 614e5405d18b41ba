def insertion_point(items, x):
    i = 0
    while items[i] < x and i < len(items):
        i += 1
    return i


# cause: The item is read before the bound is checked.
# lines: 3
