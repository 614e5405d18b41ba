def insertion_point(items, x):
    i = 0
    while i < len(items) - 1 and items[i] < x:
        i = i + 1
    return i

# cause: The loop never passes the last item, so the end position is one too low.
# lines: 3
