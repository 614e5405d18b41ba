"""The order into which the lesson's `KFold(shuffle=True, random_state=0)` puts its thirty rows."""

import numpy as np


def data() -> list[int]:
    return np.random.RandomState(0).permutation(30).tolist()
