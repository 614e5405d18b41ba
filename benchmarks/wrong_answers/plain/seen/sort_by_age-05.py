def sort_by_age(people):
    lst = people.copy()
    for i in range(len(lst)):
        m = i
        for j in range(i + 1, len(lst)):
            if lst[j][1] < lst[m][1]:
                m = j
        lst[i], lst[m] = lst[m], lst[i]
    return lst

# cause: Swapping distant items changes the order of people of the same age.
# lines: 8
