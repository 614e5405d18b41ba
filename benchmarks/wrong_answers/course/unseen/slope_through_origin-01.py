import numpy as np


def slope_through_origin(x, y):
    xm = np.mean(x)
    ym = np.mean(y)
    top = np.sum((x - xm) * (y - ym))
    bottom = np.sum((x - xm) ** 2)
    return top / bottom

# cause: It fits the usual line with an intercept by centring the data, not a line through the origin.
# lines: 5, 6, 7, 8
