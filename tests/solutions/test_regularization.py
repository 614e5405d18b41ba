"""The references agree with scikit-learn on real data, and the problems' answers do too."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes, load_digits
from sklearn.linear_model import Lasso, Ridge, RidgeCV
from sklearn.preprocessing import StandardScaler

from solutions import regularization_problems as problems
from solutions.regularization import (
    effective_weights,
    ridge,
    ridge_cost,
    ridge_loo_error,
    standardize_features,
)

PATIENTS, PROGRESS = load_diabetes(return_X_y=True, scaled=False)
PIXELS, DIGITS = load_digits(return_X_y=True)
# Forty digits have more columns than rows, and some of their pixels are always blank.
REAL = {"diabetes": (PATIENTS, PROGRESS), "forty digits": (PIXELS[:40], DIGITS[:40] * 1.0)}


@pytest.mark.parametrize("penalty", [0.1, 10, 1e4])
@pytest.mark.parametrize("name", REAL)
def test_fits_match_scikit_learn(name, penalty):
    X, y = REAL[name]
    model = Ridge(penalty, fit_intercept=False, solver="svd")
    w = ridge(X, y, penalty)
    assert_allclose(w, model.fit(X, y).coef_, atol=1e-7)
    nudges = np.random.default_rng(0).normal(0, 1e-3, (20, len(w)))
    assert all(ridge_cost(X, y, w + v, penalty) > ridge_cost(X, y, w, penalty) for v in nudges)
    hat = model.fit(X, np.eye(len(y))).predict(X)
    assert effective_weights(X, penalty) == pytest.approx(np.trace(hat))
    search = RidgeCV([penalty], fit_intercept=False).fit(X, y)
    assert ridge_loo_error(X, y, penalty) == pytest.approx(-search.best_score_, rel=1e-5)


@pytest.mark.parametrize("X", [PATIENTS, PIXELS], ids=["diabetes", "digits"])
def test_standardizing_matches_scikit_learn(X):
    scaler = StandardScaler().fit(X[:40])
    assert_allclose(np.vstack(standardize_features(X[:40], X[40:])), scaler.transform(X), atol=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_problems_can_be_solved_from_their_statements(seed):
    variant = problems.ridge_slope_by_hand.draw(seed)
    penalty = int(re.search(r"\+ (\d+) w", variant.statement)[1])
    rows = np.array(re.findall(r"\| (\d+) \| (\d+) \|", variant.statement), dtype=float)
    model = Ridge(penalty, fit_intercept=False).fit(rows[:, :1], rows[:, 1])
    assert variant.parts[0].right == pytest.approx(model.coef_[0])

    variant = problems.lasso_weight_by_hand.draw(seed)
    reach, top, penalty = map(int, re.findall(r"= (\d+)\$", variant.statement))
    weight, vanishing = (part.right for part in variant.parts)

    def lasso(penalty):
        one_row = [[reach**0.5]], [top / reach**0.5]
        return Lasso(penalty / 2, fit_intercept=False, tol=1e-12).fit(*one_row).coef_[0]

    assert weight == pytest.approx(lasso(penalty))
    assert lasso(vanishing + 0.01) == 0 < lasso(vanishing - 0.01)
