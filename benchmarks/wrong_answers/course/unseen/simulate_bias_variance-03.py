import numpy as np


def slope_through_origin(x, y):
    return np.sum(x * y) / np.sum(x * x)


def decompose_error(predictions, target):
    avg = np.mean(predictions, axis=0)
    return np.mean((avg - target) ** 2), np.mean(np.var(predictions, axis=0))


def f(x):
    return np.sin(np.pi * x)

def simulate_bias_variance(n, x_test, runs, rng):
    results = []
    for _ in range(runs):
        x = rng.uniform(-1, 1, n)
        results.append(slope_through_origin(x, f(x)))
    results = np.array(results).reshape(runs, -1)
    return decompose_error(results, f(x_test))

# cause: It stores the slopes rather than the predictions at x_test.
# lines: 20
