def insertion_point(items, x):
    if items == []:
        return 0
    for i in range(len(items)):
        if x <= items[i]:
            return i


# cause: Nothing is returned when x is larger than every item.
# lines: 4, 6
