def expected_errors(n, d, sigma):
    factors = [1 - d / n, 1 + d / n, 1 + d / n - d - 1]
    errors = []
    for f in factors:
        errors.append(sigma * f)
    return tuple(errors)


# cause: Two mistakes: sigma is not squared, and the third factor has no brackets round its denominator.
# lines: 2, 5
