def count_value(items, target):
    found = 0
    for x in items:
        if x == target:
            found += 1
            items.remove(x)
    return found

# cause: Removing items while looping skips the item after each match.
# lines: 6
