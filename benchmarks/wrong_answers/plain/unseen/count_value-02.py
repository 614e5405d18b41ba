def count_value(items, target):
    c = 0
    for x in items:
        if x == target:
            c =+ 1
    return c

# cause: =+ sets the count to 1 instead of adding 1.
# lines: 5
