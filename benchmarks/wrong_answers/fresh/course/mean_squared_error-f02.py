def mean_squared_error(y_true, y_pred):
    n = y_true.size
    squares = [(y_true[i] - y_pred[i]) ** 2 for i in range(1, n)]
    return 1 / n * sum(squares)


# cause: Copies the formula's i = 1, so the first example is skipped.
# lines: 3
