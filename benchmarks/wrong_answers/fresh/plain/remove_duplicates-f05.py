def remove_duplicates(items):
    kept = []
    for v in items:
        if v not in kept:
            kept = kept.append(v)
    return kept


# cause: append returns None, which replaces the list.
# lines: 5
