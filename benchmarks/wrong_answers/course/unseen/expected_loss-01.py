import numpy as np


def expected_loss(probabilities, predictions, loss):
    E = 0
    for x in range(len(probabilities)):
        h = predictions[x]
        for y in range(len(probabilities[x])):
            E += probabilities[x][y] * loss[h][y]
    return E

# cause: The loss is indexed as [guess, true] instead of [true, guess].
# lines: 9
