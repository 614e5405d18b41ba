def count_value(items, target):
    total = 0
    for i in range(len(items)):
        if i == target:
            total = total + 1
    return total

# cause: It compares positions with the target instead of items.
# lines: 4
