"""The lesson reproduces values worked out independently of it."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "hold out [0 1 2] a a a train [3 4 5 6 7 8] b b b c c c",
        "[0.3554 0.3313 0.5045 0.4591]",
        "[0.4126 4.048 0.115 ] winner {'poly__degree': 2}",
        "[-0.4126 -4.048 -0.115 ] winner {'poly__degree': 3}",
        "1 0.5489 -3.6145 2 2 0.7615 -36.0820 3 3 0.9913 -0.0549 1",
        "plain [ -3.6145 -36.082 -0.0549]",
        "weighted [ -3.4874 -36.0683 -0.0791]",
    ],
)
def test_prints(printed, line):
    assert line in " ".join(printed("cross_validation").split())
