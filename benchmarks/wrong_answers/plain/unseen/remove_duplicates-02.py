def remove_duplicates(items):
    out = []
    prev = None
    for x in items:
        if x != prev:
            out.append(x)
        prev = x
    return out

# cause: It drops only repeats that stand next to each other.
# lines: 5
