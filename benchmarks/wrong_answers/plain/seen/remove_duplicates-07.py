def remove_duplicates(items):
    newlist = []
    for a in items:
        if a not in newlist:
            newlist.append(a)
        return newlist

# cause: The return is inside the loop.
# lines: 6
