def count_value(items, target):
    n = 0
    i = 0
    while i < len(items):
        if items[i] == target:
            n =+ 1
        i += 1
    return n


# cause: =+ sets the count to 1 instead of adding 1.
# lines: 6
