def insertion_point(items, x):
    where = 0
    for k in range(len(items)):
        if items[k] < x:
            where = k
    return where

# cause: It returns the position of the last smaller item instead of the one after it.
# lines: 5
