def count_value(items, target):
    freq = {}
    for x in items:
        freq[x] = freq.get(x, 0) + 1
    return freq[target]


# cause: A target that is absent is not a key of the dictionary.
# lines: 5
