def count_value(items, target):
    counter = 0
    for e in items:
        if e == target:
            counter + 1
    return counter

# cause: The sum is computed but never stored.
# lines: 5
