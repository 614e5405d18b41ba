def count_value(items, target):
    if len(items) == 0:
        return 0
    for val in items:
        cnt = 0
        if val >= target:
            cnt += 1
    return cnt

# cause: The count is set to 0 inside the loop.
# lines: 5
# cause: It counts items at least as large as the target.
# lines: 6
