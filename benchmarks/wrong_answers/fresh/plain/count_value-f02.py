def count_value(items, target):
    times = 0
    for i in range(len(items)):
        if i == target:
            times = times + 1
    return times


# cause: Compares the index with the target instead of the item.
# lines: 4
