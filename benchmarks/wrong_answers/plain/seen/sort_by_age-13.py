def sort_by_age(people):
    x = people[:]
    for i in range(len(x)):
        for j in range(i, len(x) - 1):
            if x[j][1] > x[j + 1][1]:
                temp = x[j]
                x[j] = x[j + 1]
                x[j + 1] = temp
    return x

# cause: The inner loop starts at i, so the front is never revisited.
# lines: 4
