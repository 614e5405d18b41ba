"""The references agree with scikit-learn on real data, and the problems' answers do too."""

import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer, load_digits

from solutions import scores_and_roc_problems as problems
from solutions.scores_and_roc import (
    SIX_PARTS,
    average_precision,
    calibration_table,
    rates_at_threshold,
    roc_auc,
    roc_points,
)

CANCER, DIGITS = load_breast_cancer(), load_digits()
# Measurements of tumours seldom tie. A pixel has only 17 values, so it nearly always does.
REAL = {
    "radius": (CANCER.data[:, 0], 1 - CANCER.target),
    "texture, the wrong way round": (CANCER.data[:, 1], CANCER.target),
    "one pixel": (DIGITS.data[:, 27], (DIGITS.target == 8).astype(int)),
    "a blank pixel": (DIGITS.data[:, 0], (DIGITS.target == 8).astype(int)),
}


def test_the_six_parts():
    assert roc_auc(*SIX_PARTS) == pytest.approx(5 / 6)


@pytest.mark.parametrize("name", REAL)
def test_rankings_match_scikit_learn(name):
    scores, labels = REAL[name]
    curve = metrics.roc_curve(labels, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(roc_points(scores, labels), curve)
    assert roc_auc(scores, labels) == pytest.approx(metrics.roc_auc_score(labels, scores))
    expected = metrics.average_precision_score(labels, scores)
    assert average_precision(scores, labels) == pytest.approx(expected)
    matrix = metrics.confusion_matrix(labels, scores >= scores[0], normalize="true")
    assert rates_at_threshold(scores, labels, scores[0]) == pytest.approx(matrix[:, 1])


@pytest.mark.parametrize("n_bins", [1, 7, 43])
def test_calibration_matches_scikit_learn(n_bins):
    radius, labels = REAL["radius"]
    scores = (radius - radius.min()) / np.ptp(radius)
    observed, promised = calibration_curve(labels, scores, n_bins=n_bins)
    np.testing.assert_allclose(calibration_table(scores, labels, n_bins), (promised, observed))


@pytest.mark.parametrize("seed", range(5))
def test_problems_can_be_solved_from_their_statements(seed):
    variant = problems.auc_by_counting_pairs.draw(seed)
    faulty, sound = (
        [int(score) for score in text.split(",")]
        for text in re.findall(r"score ([\d, ]+)\.", variant.statement)
    )
    area = metrics.roc_auc_score([1] * len(faulty) + [0] * len(sound), faulty + sound)
    assert variant.parts[0].right == pytest.approx(area)

    variant = problems.roc_point_by_hand.draw(seed)
    threshold = int(re.search(r"at least (\d+)", variant.statement)[1])
    rows = re.findall(r"\| (\d+) \| (\w+) \|", variant.statement)
    truth, alarms = zip(*((y == "Faulty", int(s) >= threshold) for s, y in rows), strict=True)
    rates = metrics.confusion_matrix(truth, alarms, normalize="true")[::-1, 1]
    assert [part.right for part in variant.parts] == pytest.approx(rates)
