def remove_duplicates(items):
    for thing in items:
        if items.count(thing) > 1:
            items.remove(thing)
    return items

# cause: It removes from the list while looping over it, skipping items and deleting first occurrences.
# lines: 2, 4
