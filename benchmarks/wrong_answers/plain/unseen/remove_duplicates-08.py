def remove_duplicates(items):
    seen = []
    keep = []
    for el in items:
        seen.append(el)
        if el not in seen:
            keep.append(el)
    return keep

# cause: The item is added to seen before the test, so nothing is kept.
# lines: 5
