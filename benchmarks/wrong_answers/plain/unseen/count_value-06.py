def count_value(items, target):
    d = {}
    for it in items:
        if it in d:
            d[it] += 1
        else:
            d[it] = 1
    return d.get(target)

# cause: It gives None rather than 0 when the target is absent.
# lines: 8
