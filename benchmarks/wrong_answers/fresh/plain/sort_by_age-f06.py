def sort_by_age(people):
    line = []
    for years in range(1, 110):
        for person in people:
            if person[1] == years:
                line.append(person[0])
    return line


# cause: Two mistakes: the ages leave out 0 and 110, and only the names are returned.
# lines: 3, 6
