def sort_by_age(people):
    res = people[:1]
    for p in people[1:]:
        for i in range(len(res)):
            if p[1] < res[i][1]:
                res.insert(i, p)
                break
    return res

# cause: A person older than everyone so far is never added.
# lines: 4
