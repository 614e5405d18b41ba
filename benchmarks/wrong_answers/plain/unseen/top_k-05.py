def top_k(values, k):
    ans = []
    while len(ans) < k and len(ans) < len(values):
        ans.append(max(values))
    return ans

# cause: The maximum is never removed, so it is repeated.
# lines: 4
