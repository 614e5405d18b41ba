def count_value(items, target):
    matches = [x for x in items if x == target]
    if not matches:
        return 0
    return sum(matches)


# cause: Adds up the matching values instead of counting them.
# lines: 5
