import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def out_of_bag_error(predictions, bags, labels):
    B, n = bags.shape
    ok = 0
    for i in range(n):
        v = [predictions[b, i] for b in range(B) if i not in bags[b]]
        winner = majority_label(np.array(v))
        if winner == labels[i]:
            ok += 1
    return ok / n

# cause: Rows with no voters are not skipped.
# lines: 14
# cause: It returns the share that is right instead of the share that is wrong.
# lines: 15, 17
