import numpy as np


def majority_vote(predictions):
    B, n = predictions.shape
    final = []
    for i in range(n):
        names, how_many = np.unique(predictions[:, i], return_counts=True)
        final.append(how_many.argmax())
    return np.array(final)


# cause: Returns the position of the winner among the unique labels, not the label.
# lines: 9
