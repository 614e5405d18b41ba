def insertion_point(items, x):
    low = 0
    high = len(items) - 1
    while low <= high:
        mid = (low + high) // 2
        if items[mid] == x:
            return mid
        elif items[mid] < x:
            low = mid + 1
        else:
            high = mid - 1
    return low


# cause: The binary search stops at any match, not the first.
# lines: 6, 7
