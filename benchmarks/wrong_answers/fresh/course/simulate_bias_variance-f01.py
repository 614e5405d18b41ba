import numpy as np


def slope_through_origin(x, y):
    return np.sum(x * y) / np.sum(x * x)


def decompose_error(predictions, target):
    avg = predictions.mean(axis=0)
    return np.mean((avg - target) ** 2), np.mean(predictions.var(axis=0))


def simulate_bias_variance(n, x_test, runs, rng):
    xs = rng.uniform(-1, 1, n)
    ys = np.sin(np.pi * xs)
    table = np.zeros((runs, len(x_test)))
    for r in range(runs):
        a = slope_through_origin(xs, ys)
        table[r] = a * x_test
    truth = np.sin(np.pi * x_test)
    return decompose_error(table, truth)


# cause: The training set is drawn once, outside the loop, so every run is the same.
# lines: 14
