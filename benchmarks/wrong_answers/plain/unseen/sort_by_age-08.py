def sort_by_age(people):
    arr = list(people)
    for i in range(1, len(arr)):
        cur = arr[i]
        j = i - 1
        while j > 0 and arr[j][1] > cur[1]:
            arr[j + 1] = arr[j]
            j -= 1
        arr[j + 1] = cur
    return arr

# cause: The inner loop stops at position 1, so nobody moves to the front.
# lines: 6
