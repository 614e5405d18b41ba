def sort_by_age(people):
    remaining = list(people)
    ordered = []
    while remaining:
        first = min(remaining)
        ordered.append(first)
        remaining.remove(first)
    return ordered


# cause: min compares the pairs by name.
# lines: 5
