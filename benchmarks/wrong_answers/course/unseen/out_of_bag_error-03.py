import numpy as np


def out_of_bag_error(predictions, bags, labels):
    bad = 0
    total = 0
    for pred, bag in zip(predictions, bags):
        oob = set(range(len(labels))) - set(bag)
        for r in oob:
            total += 1
            if pred[r] != labels[r]:
                bad += 1
    return bad / total

# cause: It scores each tree's out-of-bag predictions separately and never takes a vote.
# lines: none
