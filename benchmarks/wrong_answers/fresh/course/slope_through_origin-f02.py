def slope_through_origin(x, y):
    slopes = []
    for a, b in zip(x, y):
        if a != 0:
            slopes.append(b / a)
    return sum(slopes) / len(slopes)


# cause: Averages the slopes of the single points instead of using least squares.
# lines: 5, 6
