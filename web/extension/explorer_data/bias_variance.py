"""Each model's squared bias and variance on the sine, with 2, 3, ... 20 points.

They are integrals over all samples. Evenly spread Sobol points give them to three decimals.
"""

import numpy as np
from scipy.stats import qmc


def data() -> dict[str, list[list[float]]]:
    x = 2 * qmc.Sobol(20, seed=0).random_base2(16) - 1
    y = np.sin(np.pi * x)
    mean_x, mean_y, mean_xx, mean_xy = (
        (terms.cumsum(axis=1) / np.arange(1, 21))[:, 1:] for terms in (x, y, x * x, x * y)
    )
    slope = (mean_xy - mean_x * mean_y) / (mean_xx - mean_x**2)
    zero = np.zeros_like(slope)
    lines = {
        "0": (zero, zero),
        "b": (zero, mean_y),
        "ax": (mean_xy / mean_xx, zero),
        "ax + b": (slope, mean_y - slope * mean_x),
    }
    return {model: _parts(a, b) for model, (a, b) in lines.items()}


def _parts(a: np.ndarray, b: np.ndarray) -> list[list[float]]:
    # Over [-1, 1], x² has mean 1/3, x sin πx has mean 1/π, and sin² πx has mean 1/2.
    bias2 = a.mean(axis=0) ** 2 / 3 - 2 * a.mean(axis=0) / np.pi + 1 / 2 + b.mean(axis=0) ** 2
    variance = a.var(axis=0) / 3 + b.var(axis=0)
    return np.column_stack([bias2, variance]).round(4).tolist()
