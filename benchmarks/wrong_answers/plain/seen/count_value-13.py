def count_value(items, target):
    if target not in items:
        return 0
    tally = {}
    for k in items:
        tally[k] = tally.get(k, 0) + 1
    return tally[k]

# cause: It looks up the loop's last item instead of the target.
# lines: 7
