"""Two measurements of each diabetes patient, and whether the score is above the median."""

import numpy as np
from sklearn.datasets import load_diabetes


def data() -> list[list[float]]:
    X, score = load_diabetes(return_X_y=True, scaled=False)
    bmi, triglycerides = X[:, 2], X[:, 8]
    return np.column_stack([bmi, triglycerides, score > np.median(score)]).tolist()
