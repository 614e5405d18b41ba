def top_k(values, k):
    nums = list(set(values))
    nums.sort(reverse=True)
    return nums[:k]

# cause: The set drops repeated values.
# lines: 2
