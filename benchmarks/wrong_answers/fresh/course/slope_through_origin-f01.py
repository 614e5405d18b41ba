import numpy as np


def slope_through_origin(x, y):
    x_bar = np.mean(x)
    y_bar = np.mean(y)
    top = 0
    bottom = 0
    for i in range(len(x)):
        top += (x[i] - x_bar) * (y[i] - y_bar)
        bottom += (x[i] - x_bar) ** 2
    return top / bottom


# cause: Uses the slope formula for a line with an intercept, centring x and y.
# lines: 10, 11
