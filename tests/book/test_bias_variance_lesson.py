"""The lesson reproduces values worked out independently of it."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "mean slope variance by integration 1.4280 0.7097",
        "Constant 0.5000 0.2500",
        "Through the origin 0.2706 0.2366",
        "Free line 0.2067 1.676",
        "0.9549 0.1960",
    ],
)
def test_prints(printed, line):
    assert line in " ".join(printed("bias_variance").split())
