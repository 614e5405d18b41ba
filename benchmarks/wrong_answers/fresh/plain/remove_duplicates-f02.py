def remove_duplicates(items):
    new_list = []
    for thing in items:
        if items.count(thing) == 1:
            new_list.append(thing)
    return new_list


# cause: Keeps only the values that occur once.
# lines: 4
