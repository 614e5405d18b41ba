def remove_duplicates(items):
    copy = items[:]
    seen = []
    for n in copy:
        if n in seen:
            copy.remove(n)
        else:
            seen.append(n)
    return copy


# cause: Removes from the list while looping over it, and remove takes out the first occurrence.
# lines: 4, 6
