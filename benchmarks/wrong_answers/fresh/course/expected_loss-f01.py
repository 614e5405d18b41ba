def expected_loss(probabilities, predictions, loss):
    total = 0
    for x, row in enumerate(probabilities):
        h = predictions[x]
        for y, p in enumerate(row):
            total += p * loss[h][y]
    return total / len(predictions)


# cause: Two mistakes: the loss is indexed as [guess, truth], and the sum is divided by the number of inputs.
# lines: 6, 7
