import numpy as np


def majority_label(labels):
    vals, counts = np.unique(labels, return_counts=True)
    return vals[np.argmax(counts)]


def out_of_bag_error(predictions, bags, labels):
    wrong = 0
    for i in range(len(labels)):
        votes = []
        for b in range(len(bags)):
            if i not in bags[b]:
                votes.append(predictions[b][i])
        if votes == []:
            continue
        if majority_label(np.array(votes)) != labels[i]:
            wrong = wrong + 1
    return wrong / len(labels)


# cause: Divides by all the rows, including those with no voters.
# lines: 20
