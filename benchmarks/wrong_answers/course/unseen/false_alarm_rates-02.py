import numpy as np


def false_alarm_rates(matrix):
    ans = []
    for k in range(matrix.shape[0]):
        FP = matrix[:, k].sum() - matrix[k, k]
        TN = np.trace(matrix) - matrix[k, k]
        ans.append(FP / (FP + TN))
    return np.array(ans)

# cause: True negatives are taken as the other diagonal entries only, leaving out confusions among the other classes.
# lines: 8
