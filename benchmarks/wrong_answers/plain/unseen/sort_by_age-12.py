def sort_by_age(people):
    s = []
    for name, age in people:
        pos = 0
        while pos < len(s) and s[pos][1] < age:
            pos += 1
        s.insert(pos, (name, age))
    return s

# cause: People of the same age are inserted in front of the earlier ones.
# lines: 5
