def majority_label(labels):
    best = None
    most = 0
    for lab in set(labels):
        c = labels.count(lab)
        if c > most:
            best, most = lab, c
    return best


# cause: A NumPy array has no count method.
# lines: 5
