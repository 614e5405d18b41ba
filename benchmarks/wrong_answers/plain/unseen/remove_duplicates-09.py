def remove_duplicates(items):
    result = []
    dup = False
    for x in items:
        for y in result:
            if x == y:
                dup = True
        if not dup:
            result.append(x)
    return result

# cause: The flag is never reset, so everything after the first repeat is dropped.
# lines: 3
