def insertion_point(items, x):
    new = items[:]
    n = 0
    while n < len(new) and new[n] < x:
        n += 1
    new.insert(n, x)
    return new

# cause: It returns the list with x inserted instead of the position.
# lines: 7
