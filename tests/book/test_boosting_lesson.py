"""The lesson reproduces values worked out independently of it."""

import math
import re

import pytest


def test_three_rounds_match_the_fractions_worked_by_hand(printed):
    text = printed("boosting")
    says = re.search(r"says +\[(.*)\]", text)[1].split()
    assert list(map(float, says)) == pytest.approx(
        [math.log(odds) / 2 for odds in (4, 13 / 3, 11 / 2)], abs=0.001
    )
    assert "right: 10 of 10" in text


def test_the_exponential_loss_equals_the_bound(printed):
    loss = float(re.search(r"exponential loss of our score (\S+)", printed("boosting"))[1])
    assert loss == pytest.approx(4 / 5 * math.sqrt(39) / 8 * 2 * math.sqrt(22) / 13, abs=0.001)


def test_bagging_lowers_variance_and_boosting_lowers_bias(printed):
    rows = re.findall(r"(\w[\w ]+?) +bias² (\S+) +var (\S+)", printed("boosting"))
    bias, var = ({row[0]: float(row[i]) for row in rows} for i in (1, 2))
    assert bias["boosted stumps"] < bias["one stump"] / 5
    assert bias["bagged stumps"] == pytest.approx(bias["one stump"], rel=0.15)
    assert var["bagged stumps"] < 0.7 * var["one stump"]
    assert var["bagged deep trees"] < 0.7 * var["one deep tree"]
