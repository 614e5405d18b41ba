"""The references grow the trees worked by hand, and the grader accepts just those that tie."""

import itertools
from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from autograder.judge.comparison import find_mismatch
from autograder.model.key import Tolerance
from chapters.course_data import badminton
from solutions.decision_trees import predict_tree
from solutions.id3 import best_feature, id3, tree_to_rules

DAYS = badminton().to_numpy(dtype=str)
X, Y = DAYS[:, :4], DAYS[:, 4]
TEMPERATURE = {"feature": 1, "branches": {"Hot": "No", "Mild": "Yes"}, "default": "No"}
HUMIDITY = {"feature": 2, "branches": {"High": "No", "Normal": "Yes"}, "default": "No"}
WIND = {"feature": 3, "branches": {"Strong": "No", "Weak": "Yes"}, "default": "No"}


def badminton_tree(sunny, default="No"):
    branches = {"Sunny": sunny, "Cloudy": "Yes", "Rainy": WIND}
    return {"feature": 0, "branches": branches, "default": default}


def random_table(seed):
    rng = np.random.default_rng(seed)
    return rng.integers(3, size=(30, 3)), rng.integers(3, size=30)


def test_the_first_feature_wins_the_tie_under_sunny():
    assert id3(X, Y) == badminton_tree(TEMPERATURE)


@pytest.mark.parametrize(
    ("tree", "accepted"),
    [
        (badminton_tree(TEMPERATURE), True),
        (badminton_tree(HUMIDITY), True),
        (badminton_tree(HUMIDITY, default="Yes"), True),
        (badminton_tree(HUMIDITY | {"default": "Yes"}), False),
        (badminton_tree(WIND), False),
        (badminton_tree("No"), False),
    ],
)
def test_any_tie_break_is_accepted_and_nothing_else(tree, accepted):
    assert (find_mismatch(id3.acceptable(X, Y), tree, Tolerance()) is None) == accepted


@pytest.mark.parametrize("seed", range(10))
def test_best_feature_has_the_most_mutual_information(seed):
    X, y = random_table(seed)
    scores = [mutual_info_score(column, y) for column in X.T]
    assert scores[best_feature(X, y)] == pytest.approx(max(scores))


@pytest.mark.parametrize("seed", range(10))
def test_no_function_fits_contradictory_rows_better(seed):
    X, y = random_table(seed)
    best = sum(max(Counter(y[(row == X).all(axis=1)]).values()) for row in np.unique(X, axis=0))
    assert np.sum(predict_tree(id3(X, y), X) == y) == best


def test_parity_is_learned_through_gains_of_zero():
    X = np.array(list(itertools.product([0, 1], repeat=3)))
    y = X.sum(axis=1) % 2
    assert predict_tree(id3(X, y), X).tolist() == y.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_each_training_row_meets_one_rule_which_agrees_with_the_tree(seed):
    X, y = random_table(seed)
    tree = id3(X, y)
    rules = tree_to_rules(tree)
    for row, prediction in zip(X, predict_tree(tree, X), strict=True):
        met = [label for asks, label in rules if all(row[j] == v for j, v in asks.items())]
        assert met == [prediction]
