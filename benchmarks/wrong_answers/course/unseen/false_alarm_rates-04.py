import numpy as np


def false_alarm_rates(matrix):
    N = np.sum(matrix)
    rates = []
    for c in range(len(matrix)):
        fp = np.sum(matrix[:, c])
        rates.append(fp / N)
    return rates

# cause: The false alarms include the diagonal entry.
# lines: 8
# cause: It divides by all the examples instead of the other classes' examples.
# lines: 9
