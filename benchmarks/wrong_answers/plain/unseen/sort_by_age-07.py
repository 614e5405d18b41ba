def sort_by_age(people):
    names = [p[0] for p in people]
    ages = [p[1] for p in people]
    for _ in ages:
        for j in range(len(ages) - 1):
            if ages[j] > ages[j+1]:
                ages[j], ages[j+1] = ages[j+1], ages[j]
    return list(zip(names, ages))

# cause: Only the ages are swapped, so names get the wrong ages.
# lines: 7
