"""The staircase explorer agrees with scikit-learn and the lesson, and can be beaten."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from tests.site.explorers.tools import button, numbers, press, readout


def test_greedy_cuts_match_scikit_learn(js):
    rng = np.random.default_rng(0)
    x, y = rng.integers(25, size=60), rng.normal(size=60)
    found = js(
        "[1, 2, 5, 99].map((n) => greedyCuts(rows, n)).map((c) => [c, staircaseError(rows, c)])",
        rows=np.column_stack([x, y]),
    )
    for count, (cuts, error) in zip([1, 2, 5, 99], found, strict=True):
        model = DecisionTreeRegressor(max_leaf_nodes=count + 1).fit(x[:, None], y)
        assert sorted(cuts) == sorted(model.tree_.threshold[model.tree_.feature == 0])
        assert error == pytest.approx(np.mean((model.predict(x[:, None]) - y) ** 2))


def test_it_opens_on_the_lesson_and_thirds_beat_greed_on_the_ramp(show):
    page = show("staircase", viewport={"width": 390, "height": 700})
    assert numbers(page) == [100, 18.7, 18.7]
    control, effect = page.get_by_role("slider").bounding_box(), page.locator(".plot").first
    assert effect.bounding_box()["y"] + effect.bounding_box()["height"] - control["y"] < 550
    press(page, "Threshold", *["ArrowRight"] * 6)
    assert numbers(page)[0] == 64.8 and "greedy tree does better" in readout(page)
    press(page, "Threshold", "End")
    assert numbers(page)[:2] == [0, 118.7] and "same way" in readout(page)

    page.get_by_label("Ramp").click()
    press(page, "Threshold", "Home", *["ArrowRight"] * 6)
    button(page, "Keep cut").click()
    button(page, "Best cut").click()
    assert numbers(page)[1] == pytest.approx(np.var([0, 3, 6, 9]), abs=0.051)
    assert "With 3 leaves, you win" in readout(page)
    button(page, "Clear").click()
    assert "With 2 leaves" in readout(page)
