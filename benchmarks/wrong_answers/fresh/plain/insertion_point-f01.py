def insertion_point(items, x):
    pos = 0
    for number in items:
        if number > x:
            break
        pos = pos + 1
    return pos


# cause: Goes past equal items, so it gives the position after the last occurrence.
# lines: 4
