def insertion_point(items, x):
    for i in range(len(items)):
        if items[i] > x:
            return i
    return len(items)

# cause: It passes over items equal to x, so it returns the position after them.
# lines: 3
