import numpy as np


def expected_loss(probabilities, predictions, loss):
    per_input = []
    for x in range(len(predictions)):
        prices = loss[:, predictions[x]]
        per_input.append(np.dot(probabilities[x], prices))
    return np.mean(per_input)

# cause: It divides by the number of inputs, though the probabilities already weight the sum.
# lines: 9
