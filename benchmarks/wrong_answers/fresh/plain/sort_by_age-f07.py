def sort_by_age(people):
    done = []
    for person in people:
        if len(done) == 0:
            done.append(person)
            continue
        for spot in range(len(done)):
            if person[1] < done[spot][1]:
                done.insert(spot, person)
                break
    return done


# cause: A person who is no younger than all those placed so far is never added.
# lines: 7, 10
