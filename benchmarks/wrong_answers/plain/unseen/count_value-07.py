def count_value(items, target):
    times = 0
    for number in items:
        if number == target:
            times += 1
        else:
            times = 0
    return times

# cause: The count is reset on every item that does not match.
# lines: 6, 7
