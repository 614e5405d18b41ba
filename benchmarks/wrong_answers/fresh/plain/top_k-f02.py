def top_k(values, k):
    nums = list(values)
    nums.sort()
    last = nums[-k:]
    last.reverse()
    return last


# cause: A slice from -0 is the whole list, so k = 0 returns everything.
# lines: 4
