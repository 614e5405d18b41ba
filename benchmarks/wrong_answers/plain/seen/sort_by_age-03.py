def sort_by_age(people):
    n = len(people)
    for a in range(n):
        for b in range(n - 1):
            if people[b][1] > people[b + 1][1]:
                people[b] = people[b + 1]
                people[b + 1] = people[b]
    return people

# cause: The swap has no temporary variable, so one person overwrites the other.
# lines: 6, 7
