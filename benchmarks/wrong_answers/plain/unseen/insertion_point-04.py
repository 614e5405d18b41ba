def insertion_point(items, x):
    spot = len(items)
    for i, v in enumerate(items):
        if v >= x:
            spot = i
    return spot

# cause: There is no break, so it keeps the last position that fits instead of the first.
# lines: 5
