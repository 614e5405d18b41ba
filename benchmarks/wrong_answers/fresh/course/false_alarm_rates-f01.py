import numpy as np


def false_alarm_rates(matrix):
    rates = []
    for c in range(len(matrix)):
        FP = 0
        TN = 0
        for other in range(len(matrix)):
            if other != c:
                FP += matrix[other][c]
                TN += matrix[other][other]
        rates.append(FP / (FP + TN))
    return np.array(rates)


# cause: TN is taken as the other diagonal entries only, which holds for two classes alone.
# lines: 12
