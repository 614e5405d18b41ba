def sort_by_age(people):
    p = people.copy()
    for i in range(len(p)):
        youngest = i
        for j in range(i + 1, len(p)):
            if p[j][1] < p[youngest][1]:
                youngest = j
        temp = p[i]
        p[i] = p[youngest]
        p[youngest] = temp
    return p


# cause: Selection sort with swaps reorders people of the same age.
# lines: 8, 9, 10
