def count_value(items, target):
    if target not in items:
        return 0
    total = 0
    for num in items:
        if num == target:
            total += 1
    print(total)


# cause: Prints the count instead of returning it.
# lines: 8
