def count_value(items, target):
    n = 0
    i = 0
    while i < len(items) - 1:
        if items[i] == target:
            n += 1
        i += 1
    return n

# cause: The loop stops before the last item.
# lines: 4
