def insertion_point(items, x):
    for i in items:
        if i >= x:
            return i
    return len(items)

# cause: It returns the item instead of its position.
# lines: 2, 4
