def insertion_point(items, x):
    smaller = [a for a in items if a < x]
    if len(smaller) == 0:
        return 0
    return items.index(smaller[-1]) + 1

# cause: items.index finds the first of repeated smaller items, so the position is too low.
# lines: 5
