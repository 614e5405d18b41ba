def sort_by_age(people):
    by_age = {}
    for name, age in people:
        by_age[age] = name
    result = []
    for age in range(0, 111):
        if age in by_age:
            result.append((by_age[age], age))
    return result


# cause: A dictionary keyed by age loses people of the same age.
# lines: 4
