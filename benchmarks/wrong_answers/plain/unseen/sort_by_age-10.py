def sort_by_age(people):
    ordered = []
    for _ in people:
        y = min(people, key=lambda q: q[1])
        ordered.append(y)
        people.remove(y)
    return ordered

# cause: It loops over the list it is shrinking, so it stops about halfway.
# lines: 3, 6
