def count_value(items, target):
    counts = {}
    for i in range(0, len(items) - 1):
        if items[i] in counts:
            counts[items[i]] += 1
        else:
            counts[items[i]] = 0
    return counts.get(target, 0)


# cause: Two mistakes: the last item is skipped, and a count starts at 0 on first sight.
# lines: 3, 7
