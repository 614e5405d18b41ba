def count_value(items, target):
    hits = 0
    for item in items:
        if target in items:
            hits += 1
    return hits

# cause: It tests whether the target is anywhere in the list instead of testing the current item.
# lines: 4
