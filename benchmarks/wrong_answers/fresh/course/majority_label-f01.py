def majority_label(labels):
    tally = {}
    for item in labels:
        if item in tally:
            tally[item] += 1
        else:
            tally[item] = 1
    return max(tally)


# cause: max of a dictionary gives the largest key, not the key with the largest count.
# lines: 8
