"""The lesson reproduces the errors of the draw in Unpingco's Section 4.3.3."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "variance 2.5",
        "g = 10: training error 1.59, test 2.95",
        "g = 18: training error 1.39, test 2.77",
        "g = 90: training error 0.00, test 4.09",
    ],
)
def test_prints(printed, line):
    assert line in printed("vc_toy")
