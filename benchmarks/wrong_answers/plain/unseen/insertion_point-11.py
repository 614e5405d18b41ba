def insertion_point(items, x):
    count = 0
    for i in range(len(items)):
        if i < x:
            count += 1
    return count

# cause: It compares the position with x instead of the item.
# lines: 4
