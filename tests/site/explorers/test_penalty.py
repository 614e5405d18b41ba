"""The penalty explorer: its arithmetic against scikit-learn, and its page on a phone."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from tests.site.explorers.tools import button, numbers, press, readout

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
PENALTIES = [0, 0.001, 0.1, 1, 100]


def test_lines_match_scikit_learn(js):
    rng = np.random.default_rng(0)
    cases = [[*rng.normal(size=(2, n)), penalty] for n in (2, 7) for penalty in PENALTIES]
    lines = js("cases.map((c) => ridgeLine(...c))", cases=cases)
    for (x, y, penalty), line in zip(cases, lines, strict=True):
        assert_allclose(line, Ridge(penalty, fit_intercept=False).fit(np.vander(x, 2), y).coef_)


def test_bias_and_variance_match_a_simulation(js):
    x = np.random.default_rng(0).uniform(-1, 1, (40_000, 2, 1))
    X, y, grid = x ** [1, 0], np.sin(np.pi * x), np.linspace(-0.975, 0.975, 40)
    results = js("penalties.map(ridgeOnTheSine)", penalties=PENALTIES)
    for penalty, result in zip(PENALTIES, results, strict=True):
        weights = np.linalg.solve(X.mT @ X + penalty * np.eye(2), X.mT @ y)[..., 0]
        fits = weights @ np.vander(grid, 2).T
        bias2 = np.mean((fits.mean(axis=0) - np.sin(np.pi * grid)) ** 2)
        assert_allclose(result["bias2"], bias2, rtol=0.01)
        assert_allclose(result["variance"], fits.var(axis=0).mean(), rtol=0.04)


def test_the_slider_reaches_the_lessons_figures_on_one_screen(show):
    page = show("penalty", **PHONE)
    assert numbers(page) == [0.207, 1.676, 1.883] and "slope −2.00." in readout(page)
    top = page.locator(".explorer-controls").bounding_box()["y"]
    report = page.get_by_role("status").bounding_box()
    assert report["y"] + report["height"] - top < 650

    press(page, "Penalty", *["ArrowRight"] * 6)
    assert numbers(page)[:2] == [0.231, 0.33]
    press(page, "Penalty", *["ArrowRight"] * 3)
    assert numbers(page)[:2] == [0.348, 0.097]
    assert "slope 0.00, against −2.00" in readout(page)
    button(page, "Far pair").tap()
    assert numbers(page)[:2] == [0.348, 0.097] and "−2.00" not in readout(page)
