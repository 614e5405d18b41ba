import numpy as np


def predict_groups(x, left, right, level):
    edges = np.concatenate((left, right))
    levels = np.concatenate((level, level))
    ans = []
    for v in x:
        dist = edges - v
        ans.append(levels[np.argmin(dist)])
    return np.array(ans)

# cause: The distances have no absolute value.
# lines: 9
