def count_value(items, target):
    matches = [v for v in items if v == target]
    return sum(matches)

# cause: It adds up the matching values instead of counting them.
# lines: 3
