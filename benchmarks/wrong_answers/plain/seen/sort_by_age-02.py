def sort_by_age(people):
    left = people[:]
    done = []
    while left:
        youngest = min(left)
        done.append(youngest)
        left.remove(youngest)
    return done

# cause: It compares whole pairs, so it sorts by name.
# lines: 5
