def remove_duplicates(items):
    result = []
    previous = None
    for current in items:
        if current != previous:
            result += [current]
        previous = current
    return result


# cause: Compares only with the previous item.
# lines: 5
