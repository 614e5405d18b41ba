def insertion_point(items, x):
    if x in items:
        return items.index(x)
    for i in range(len(items) - 1):
        if items[i] < x < items[i + 1]:
            return i
    return len(items)


# cause: Two mistakes: the position in a gap is one too small, and an x below every item goes to the end.
# lines: 6, 7
