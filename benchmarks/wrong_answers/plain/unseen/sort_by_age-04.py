def sort_by_age(people):
    byage = {}
    for name, age in people:
        byage[age] = name
    out = []
    for age in range(111):
        if age in byage:
            out.append((byage[age], age))
    return out

# cause: A dict keyed by age keeps only one person of each age.
# lines: 4
