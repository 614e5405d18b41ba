def sort_by_age(people):
    ages = [a for n, a in people]
    new = []
    while ages:
        low = min(ages)
        for p in people:
            if p[1] == low:
                new.append(p)
        ages.remove(low)
    return new

# cause: People who share an age are added once for each time that age occurs.
# lines: 9
