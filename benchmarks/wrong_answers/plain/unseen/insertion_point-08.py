def insertion_point(items, x):
    for i in range(len(items) - 1):
        if items[i] < x and x <= items[i+1]:
            return i + 1
    return len(items)

# cause: It only looks between pairs, so x at the front is sent to the end.
# lines: 2, 3
