def remove_duplicates(items):
    final = items[:1]
    for k in range(1, len(items)):
        before = items[0:k-1]
        if items[k] not in before:
            final.append(items[k])
    return final

# cause: The slice of earlier items stops one short, so neighbouring repeats are kept.
# lines: 4
