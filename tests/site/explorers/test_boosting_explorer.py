"""The boosting explorer: its arithmetic against scikit-learn, and a reader's steps through it."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.ensemble import AdaBoostClassifier

from tests.site.explorers.tools import button, figures, press, readout
from web.extension.explorers import lesson_data

RUN = "((r) => [r.map((b) => b.say), X.map((x) => boostedVote(r, x))])(adaBoost(X, y, count))"


def test_says_and_votes_match_scikit_learn(js):
    points, (X, progress) = np.array(lesson_data("boosting")), load_diabetes(return_X_y=True)
    patients = X[:150], np.where(progress[:150] > 140, 1, -1)
    for X, y in [(points[:, :2], points[:, 2]), patients]:
        says, votes = js(RUN, X=X, y=y, count=12)
        model = AdaBoostClassifier(n_estimators=12, random_state=0).fit(X, y)
        assert_allclose(says, model.estimator_weights_ / 2)
        assert votes == model.predict(X).tolist()


def test_a_reader_steps_through_the_lessons_rounds_on_one_phone_screen(show):
    page = show("boosting", viewport={"width": 390, "height": 700}, has_touch=True)
    assert figures(page) == ["0.200", "0.693", "8 of 10"]
    button(page, "Next").tap()
    assert figures(page) == ["0.188", "0.733", "7 of 10"]
    assert button(page, "Flip point 4: −1, weight 25%").is_visible()
    press(page, "Round", "ArrowRight")
    assert figures(page) == ["0.154", "0.852", "10 of 10"]
    top, end = (page.locator(f".explorer-{p}").bounding_box() for p in ("controls", "readout"))
    assert end["y"] + end["height"] - top["y"] < 700

    button(page, "Flip point 5:").press("Space")
    assert figures(page)[2] != "10 of 10"
    button(page, "Reset").tap()
    assert figures(page) == ["0.200", "0.693", "8 of 10"]
    for point in (1, 4):
        button(page, f"Flip point {point}:").tap()
    button(page, "Next").tap()
    assert figures(page) == ["0.000", "∞", "10 of 10"]
    assert "stops here" in readout(page)
