def insertion_point(items, x):
    pos = 0
    for num in items:
        if x <= num:
            return pos
        pos += 1

# cause: Nothing is returned when x is larger than every item.
# lines: none
