import numpy as np


def slope_through_origin(x, y):
    slopes = []
    for i in range(len(x)):
        if x[i] != 0:  # cant divide by 0
            slopes.append(y[i] / x[i])
    return sum(slopes) / len(slopes)

# cause: It averages the ratios y/x, which is not the least-squares slope.
# lines: none
