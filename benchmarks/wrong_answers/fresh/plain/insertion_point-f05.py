def insertion_point(items, x):
    smaller = [n for n in items if n < x]
    others = [n for n in items if n >= x]
    return smaller + [x] + others


# cause: Returns the list with x inserted instead of the position.
# lines: 4
