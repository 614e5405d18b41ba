def remove_duplicates(items):
    s = sorted(items)
    r = []
    for i in range(len(s) - 1):
        if s[i] != s[i + 1]:
            r.append(s[i])
    return r

# cause: Sorting loses the original order.
# lines: 2
# cause: The last value is never added.
# lines: 4
