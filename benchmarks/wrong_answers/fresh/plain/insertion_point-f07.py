def insertion_point(items, x):
    start, end = 0, len(items) - 1
    while start < end:
        middle = int((start + end) / 2)
        if x > items[middle]:
            start = middle + 1
        else:
            end = middle
    return start


# cause: The upper end starts at the last index, so the end of the list is never returned.
# lines: 2
