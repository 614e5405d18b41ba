"""The lesson's ninety numbers."""

import numpy as np


def data() -> list[int]:
    return np.random.RandomState(12).randint(1024, size=309)[219:].tolist()
