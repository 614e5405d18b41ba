import numpy as np


def majority_vote(predictions):
    B, n = predictions.shape
    votes = {}
    final = []
    for i in range(n):
        for b in range(B):
            lab = predictions[b, i]
            votes[lab] = votes.get(lab, 0) + 1
        final.append(max(votes, key=votes.get))
    return np.array(final)

# cause: The vote counts are not cleared between examples.
# lines: 6
