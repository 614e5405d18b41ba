"""The references agree with SciPy and scikit-learn, and the graded tasks are fair."""

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_curve
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from solutions.capstone import (
    FIVE_ROWS,
    PASS_MARK,
    accuracy_interval,
    cheapest_threshold,
    draw_task,
    fit_and_predict,
    held_out,
    two_signs,
)


@pytest.fixture(scope="module")
def tasks():
    return [draw_task(np.random.default_rng(seed)) for seed in range(100)]


@pytest.mark.parametrize(("n_right", "n"), [(0, 1), (3, 4), (53, 53), (15, 90), (128, 143)])
@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
def test_interval_agrees_with_scipy(n_right, n, level):
    expected = stats.binomtest(n_right, n).proportion_ci(level, method="wilson")
    z = stats.norm.ppf((1 + level) / 2)
    assert accuracy_interval(n_right, n, z) == pytest.approx(tuple(expected))


def test_threshold_of_the_example():
    assert cheapest_threshold(*FIVE_ROWS, 5, 1) == 0.3


@pytest.mark.parametrize(("miss", "alarm"), [(1, 1), (20, 1), (2, 7)])
def test_threshold_is_the_cheapest_point_of_the_roc_curve(miss, alarm):
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=200)
    scores = rng.normal(labels).round(1)
    false_alarm, detection, thresholds = roc_curve(labels, scores, drop_intermediate=False)
    costs = miss * (1 - detection) * labels.sum() + alarm * false_alarm * (1 - labels).sum()
    [cost] = costs[thresholds == cheapest_threshold(scores, labels, miss, alarm)]
    assert cost == pytest.approx(costs[np.isfinite(thresholds)].min())


def test_the_reference_model_averages_over_ninety_percent(tasks):
    assert np.mean([fit_and_predict(*task[:3]) == task.y_test for task in tasks[:20]]) > 0.9


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(max_depth=1, random_state=0),
        DecisionTreeClassifier(random_state=0),
        KNeighborsClassifier(1),
        GaussianNB(),
    ],
    ids=repr,
)
def test_plain_models_clear_the_pass_mark_by_six_deviations(tasks, model):
    scores = [model.fit(*task[:2]).score(*task[2:]) for task in tasks]
    assert np.mean(scores) - 6 * np.std(scores) > PASS_MARK


@pytest.mark.parametrize(
    ("model", "passes"),
    [
        (DecisionTreeClassifier(max_depth=1), False),
        (DecisionTreeClassifier(max_depth=2), True),
        (DecisionTreeClassifier(), True),
        (KNeighborsClassifier(1), True),
        (GaussianNB(), True),
    ],
    ids=repr,
)
def test_only_a_stump_fails_the_task_with_two_signs(model, passes):
    scores = []
    for seed in range(30):
        [(X_train, y_train, X_test)] = two_signs(np.random.default_rng(seed))
        rule = held_out[X_test.tobytes()]
        scores.append(model.fit(X_train, y_train).score(X_test, rule.labels) - rule.at_least)
    assert (np.mean(scores) > 0) == passes and abs(np.mean(scores)) > 6 * np.std(scores)


def test_tasks_are_as_the_statement_says(tasks):
    for task in tasks:
        assert (task.X_train.shape, task.X_test.shape) == ((160, 6), (140, 6))
        assert task.y_test.mean() == 0.5
        assert not set(map(tuple, task.X_train)) & set(map(tuple, task.X_test))


def test_either_code_may_mean_malignant(tasks):
    larger_class = [
        task.X_test[task.y_test == 1].mean() > task.X_test[task.y_test == 0].mean()
        for task in tasks
    ]
    assert 0.3 < np.mean(larger_class) < 0.7


def test_no_row_can_be_found_by_its_values_in_the_public_data(tasks):
    public = [set(row) for row in load_breast_cancer().data.round(1)]
    assert not any(set(row) <= values for row in tasks[0].X_test for values in public)
