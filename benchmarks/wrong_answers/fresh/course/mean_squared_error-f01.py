def mean_squared_error(y_true, y_pred):
    s = 0
    n = len(y_true)
    for i in range(n):
        err = y_true[i] - y_pred[i]
        s = s + err * err
        return s / n


# cause: The return is inside the loop.
# lines: 7
