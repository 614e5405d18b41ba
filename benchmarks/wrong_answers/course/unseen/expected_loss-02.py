import numpy as np


def expected_loss(probabilities, predictions, loss):
    wrong = 0
    for i, row in enumerate(probabilities):
        for c, p in enumerate(row):
            if c != predictions[i]:
                wrong += p
    return wrong

# cause: It ignores the loss table and assumes zero-one loss.
# lines: 8, 9
