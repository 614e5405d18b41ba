import numpy as np


def slope_through_origin(x, y):
    return np.sum(x * y) / np.sum(x * x)


def decompose_error(predictions, target):
    avg = np.mean(predictions, axis=0)
    return np.mean((avg - target) ** 2), np.mean(np.var(predictions, axis=0))


def simulate_bias_variance(n, x_test, runs, rng):
    xs = rng.uniform(-1, 1, n)
    ys = np.sin(np.pi * xs)
    table = []
    for r in range(runs):
        a = slope_through_origin(xs, ys)
        table.append(a * x_test)
    return decompose_error(np.array(table), np.sin(np.pi * x_test))

# cause: The training set is drawn once outside the loop, so every run is the same.
# lines: 14
