import numpy as np


def slope_through_origin(x, y):
    return np.sum(x * y) / np.sum(x * x)


def decompose_error(predictions, target):
    avg = np.mean(predictions, axis=0)
    return np.mean((avg - target) ** 2), np.mean(np.var(predictions, axis=0))


def simulate_bias_variance(n, x_test, runs, rng):
    preds = np.zeros((runs, len(x_test)))
    for i in range(runs):
        x = rng.uniform(-1, 1, size=n)
        y = np.sin(np.pi*x)
        preds[i] = slope_through_origin(x, y)*x_test
    true = np.sin(x_test)
    return decompose_error(preds, true)

# cause: The target at the test inputs is sin(x), with pi left out.
# lines: 19
