def insertion_point(items, x):
    for p in range(0, len(items)):
        if x >= items[p]:
            return p
    return len(items) + 1

# cause: The comparison is the wrong way round.
# lines: 3
# cause: The fallback is one beyond the end.
# lines: 5
