def insertion_point(items, x):
    if items == []:
        return 0
    for i in range(len(items)):
        if x <= items[i]:
            return i
        else:
            return len(items)

# cause: The else returns on the first pass, so only the first item is looked at.
# lines: 7, 8
