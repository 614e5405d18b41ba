def count_value(items, target):
    count = 0
    for i in items:
        if i == target:
            count += 1
            return count
    return count

# cause: It returns at the first match.
# lines: 6
