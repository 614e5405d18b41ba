def oldest(ppl):
    best = ppl[0]
    for p in ppl:
        if p[1] > best[1]:
            best = p
    return best

def sort_by_age(people):
    todo = list(people)
    ans = []
    while len(todo) > 0:
        o = oldest(todo)
        ans.append(o)
        todo.remove(o)
    return ans

# cause: It takes the oldest first, so the order is descending.
# lines: 13
