"""The references agree with scikit-learn, and the problems with the references."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes, load_digits
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor

from solutions import boosting_problems
from solutions.boosting import LABELS, POINTS, AdaBoost, boost_residuals, reweight


def test_the_lessons_ten_points():
    weights = reweight(np.full(10, 0.1), np.isin(POINTS[:, 0], [1, 4]))
    assert_allclose(weights * 16, [4, 1, 1, 4, 1, 1, 1, 1, 1, 1])
    model = AdaBoost(3).fit(POINTS, LABELS)
    assert_allclose(np.exp(2 * np.array(model.says)), [4, 13 / 3, 11 / 2])
    assert_array_equal(model.predict(POINTS), LABELS)


def test_adaboost_agrees_with_scikit_learn():
    X, digits = load_digits(return_X_y=True)
    y = np.where(digits % 2 == 1, 1, -1)
    ours = AdaBoost(20).fit(X[:600], y[:600])
    theirs = AdaBoostClassifier(n_estimators=20, random_state=0).fit(X[:600], y[:600])
    assert_allclose(ours.says, theirs.estimator_weights_ / 2)
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("rate", [1, 0.1])
def test_gradient_boosting_agrees_with_scikit_learn(rate):
    X, y = load_diabetes(return_X_y=True)
    bmi = X[:, [2]]
    theirs = GradientBoostingRegressor(n_estimators=20, learning_rate=rate, max_depth=1).fit(bmi, y)
    assert_allclose(boost_residuals(bmi[:, 0], y, 20, rate), theirs.predict(bmi))


def variants(name):
    """Each variant's statement, the cells of its table, and its right answers."""
    for seed in range(20):
        variant = getattr(boosting_problems, name).draw(seed)
        lines = [line for line in variant.statement.splitlines() if line.startswith("|")]
        cells = np.array([line[2:-2].split(" | ") for line in lines[2:]])
        yield " ".join(variant.statement.split()), cells, [part.right for part in variant.parts]


def test_the_problem_on_reweighting():
    for text, cells, answers in variants("one_round_of_adaboost"):
        weights, wrong = cells[:, 1].astype(float), cells[:, 2] == "Wrong"
        new = dict(zip(cells[:, 0], reweight(weights, wrong), strict=True))
        asked = [new[row] for row in re.findall(r"of row (\w)", text)]
        assert answers == pytest.approx([weights @ wrong, *asked], abs=1e-4)


def test_the_problem_on_voting():
    for _, cells, (score, _verdict) in variants("three_stumps_vote"):
        errors, votes = cells[:, 1:].astype(float).T
        assert score == pytest.approx(np.arctanh(1 - 2 * errors) @ votes, abs=1e-4)


def test_the_problem_on_the_bound():
    for text, _, (factor, rounds) in variants("rounds_to_a_perfect_fit"):
        n, error = map(float, re.search(r"on (\d+) rows.*exactly (0\.\d+)", text).groups())
        assert factor**2 == pytest.approx(1 - (1 - 2 * error) ** 2, abs=1e-4)
        assert factor**rounds < 1 / n < factor ** (rounds - 1)


def test_three_decimals_are_enough_to_count_the_rounds():
    for text, _, (factor, rounds) in variants("rounds_to_a_perfect_fit"):
        n = int(re.search(r"on (\d+) rows", text)[1])
        for rounded in (round(factor, 3), 2 * round(factor / 2, 3)):
            for log in (np.log, np.log10):
                assert np.ceil(log(n).round(3) / -log(rounded).round(3)) == rounds


def test_the_problem_on_residuals():
    for text, cells, (_cut, *answers) in variants("one_step_down_the_residuals"):
        weeks, heights = cells.astype(float).T
        fit = boost_residuals(weeks, heights, 1, float(re.search(r"rate of (0\.\d+)", text)[1]))
        assert answers == pytest.approx([fit[3], heights[3] - fit[3]], abs=1e-4)
