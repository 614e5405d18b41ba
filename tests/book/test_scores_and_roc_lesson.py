"""The lesson reproduces values worked out independently of it."""

import pytest
from scipy.stats import norm

# The classes are two standard deviations apart, so their difference is √2 of its own from 0.
AREA = norm.cdf(2**0.5)
FALSE_ALARMS = norm.sf(2 + norm.ppf(0.2))
PRECISION = 0.02 * 0.8 / (0.02 * 0.8 + 0.98 * FALSE_ALARMS)


@pytest.mark.parametrize(
    "line",
    [
        "t = 0.5  alarms: D E F",
        f"scores     AUC {5 / 6:.4f}",
        f"cubed      AUC {5 / 6:.4f}",
        f"negated    AUC {1 / 6:.4f}",
        f"average precision {13 / 15:.3f}",
        f"the faulty part wins {AREA:.2f}",
        f"2%  {AREA:.2f}  {PRECISION:10.2f}",
        f"F1 {2 / 51:.3f}",
        "score near 0.5: 10% faulty",
    ],
)
def test_prints(printed, line):
    assert line in printed("scores_and_roc")


def test_the_threshold_from_the_costs_is_the_cheapest(printed):
    costs = [line for line in printed("scores_and_roc").splitlines() if "cost per part" in line]
    assert min(costs, key=lambda line: float(line.partition("£")[2])).startswith("t =  0.1 ")
