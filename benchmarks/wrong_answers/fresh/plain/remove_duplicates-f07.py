def remove_duplicates(items):
    if len(items) == 0:
        return
    out = []
    for i in range(len(items)):
        if items[i] not in items[:i]:
            out.append(i)
    return out


# cause: Two mistakes: an empty list gives None, and the index is stored instead of the value.
# lines: 3, 7
