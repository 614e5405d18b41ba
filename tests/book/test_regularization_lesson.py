"""The lesson reproduces values worked out independently of it."""

import re
from math import pi

import pytest


@pytest.mark.parametrize(
    "line",
    [
        f"0  {0:14.2f}  {4 + 4 / 3 + 4 / pi + 1 / 2:10.1f}",
        f"1  {5 / 18:14.2f}  {1 / 9 + 1 / 2:10.1f}",
        "  0   0.21      1.68",
        "0.1   0.23      0.33",
        "  1   0.35      0.10",
        f"[0.76 0.07] {5 / 6:.2f}",
        f"4 km takes {48 * 14 / 24:.0f} minutes",
    ],
)
def test_prints(printed, line):
    assert line in printed("regularization")


def test_the_rivals_finish_in_the_order_that_the_prose_gives(printed):
    found = re.findall(r"(?:mean|features) +([\d,]+)", printed("regularization"))
    mean, all_features, ridge, ten_features = (int(error.replace(",", "")) for error in found)
    assert ten_features < ridge < mean < all_features
