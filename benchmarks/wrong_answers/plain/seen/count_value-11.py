def count_value(items, target):
    amount = 1
    for j in range(1, len(items)):
        if items[j] == target:
            amount += 1
    return amount

# cause: The count starts at 1.
# lines: 2
# cause: The loop skips the first item.
# lines: 3
