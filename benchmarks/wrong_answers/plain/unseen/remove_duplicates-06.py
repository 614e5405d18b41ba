def remove_duplicates(items):
    seen = set()
    answer = []
    for n in items:
        if n not in seen:
            answer.append(n)
    return answer

# cause: Nothing is ever added to seen.
# lines: 5, 6
