import numpy as np


def slope_through_origin(x, y):
    sxy = sum(x*y)
    sxx = sum(x)**2
    a = sxy/sxx
    return a

# cause: The denominator is the square of the sum of x instead of the sum of the squares.
# lines: 6
