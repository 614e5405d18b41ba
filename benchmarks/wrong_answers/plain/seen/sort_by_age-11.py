def sort_by_age(people):
    result = []
    for a in range(1, 100):
        for person in people:
            if person[1] == a:
                result.append(person[0])
    return result

# cause: It returns only the names.
# lines: 6
# cause: The ages tried run from 1 to 99 only.
# lines: 3
