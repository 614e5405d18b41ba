def sort_by_age(people):
    p = list(people)
    for i in range(len(p) - 1):
        if p[i][1] > p[i+1][1]:
            p[i], p[i+1] = p[i+1], p[i]
    return p

# cause: It makes only one pass of bubble sort.
# lines: 3
