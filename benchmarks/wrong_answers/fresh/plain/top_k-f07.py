def top_k(values, k):
    ranked = list(values).sort(reverse=True)
    answer = []
    for i in range(min(k, len(values))):
        answer.append(ranked[i])
    return answer


# cause: sort works in place and returns None.
# lines: 2
