def sort_by_age(people):
    arr = people[:]
    n = len(arr)
    for a in range(n):
        for b in range(n - a - 1):
            if arr[b][1] > arr[b + 1][1]:
                arr[b] = arr[b + 1]
                arr[b + 1] = arr[b]
    return arr


# cause: The swap overwrites one person before saving them.
# lines: 7, 8
