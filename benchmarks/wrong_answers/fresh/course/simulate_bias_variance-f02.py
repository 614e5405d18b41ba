import numpy as np


def slope_through_origin(x, y):
    return np.sum(x * y) / np.sum(x * x)


def decompose_error(predictions, target):
    avg = predictions.mean(axis=0)
    return np.mean((avg - target) ** 2), np.mean(predictions.var(axis=0))


def simulate_bias_variance(n, x_test, runs, rng):
    preds = []
    for run in range(runs):
        x = rng.random(n) * 2 - 1
        y = np.sin(x * np.pi)
        m = slope_through_origin(x, y)
        preds.append([m * t for t in x_test])
    b, v = decompose_error(np.array(preds), np.sin(x_test))
    return b, v


# cause: The target for the test inputs leaves out pi.
# lines: 20
