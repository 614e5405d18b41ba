def remove_duplicates(items):
    answer = []
    for i in range(len(items)):
        dup = False
        for j in range(i + 1, len(items)):
            if items[i] == items[j]:
                dup = True
        if dup == False:
            answer.append(items[i])
    return answer


# cause: Looks for a copy later in the list, so the last occurrence is kept.
# lines: 5
