def count_value(items, target):
    count = 0
    for item in items:
        if item == target:
            count += 1
        else:
            return 0
    return count


# cause: The else returns 0 at the first item that differs.
# lines: 6, 7
