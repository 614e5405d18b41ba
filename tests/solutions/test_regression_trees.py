"""The references agree with scikit-learn on real data, and the sheet with another route."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeRegressor

from autograder.judge.comparison import find_mismatch
from autograder.model.codec import decode, encode
from autograder.model.key import Tolerance
from chapters.course_penguins import penguins
from solutions import regression_trees_problems as sheet
from solutions.decision_trees import predict_tree
from solutions.regression_trees import (
    DEGREES,
    SOLD,
    fill_gaps,
    importance_by_impurity,
    importance_by_shuffling,
    regression_tree,
    variance_reduction,
)
from tests.solutions.test_tree_problems import Statement, integers

X, y = load_diabetes(return_X_y=True, scaled=False)


def in_book_format(model, node=0):
    nodes = model.tree_
    if nodes.children_left[node] < 0:
        return nodes.value[node].item()
    return {
        "feature": int(nodes.feature[node]),
        "threshold": float(nodes.threshold[node]),
        "left": in_book_format(model, nodes.children_left[node]),
        "right": in_book_format(model, nodes.children_right[node]),
    }


def stump(feature, labels):
    """The fitted stump, and its variance reduction."""
    column = np.reshape(feature, (-1, 1))
    model = DecisionTreeRegressor(max_depth=1).fit(column, labels)
    return model, np.var(model.predict(column))


def test_the_reductions_at_the_stall():
    assert variance_reduction(DEGREES, SOLD, 20) == pytest.approx(100)
    assert variance_reduction(DEGREES, SOLD, 26) == pytest.approx(64.8)


def test_the_tree_and_its_importances_match_on_the_diabetes_data():
    model = DecisionTreeRegressor(max_depth=3, random_state=0).fit(X, y)
    tree = regression_tree(X, y, 3)
    assert_allclose(predict_tree(tree, X), model.predict(X))
    assert_allclose(importance_by_impurity(tree, X, y), model.feature_importances_)


@pytest.mark.parametrize("seed", range(3))
def test_scikit_learn_is_accepted_however_it_breaks_ties(seed):
    birds = penguins().dropna().sample(25, random_state=seed)
    case = birds[["flipper", "bill_depth"]].to_numpy(), birds["mass"].to_numpy(), 4
    model = DecisionTreeRegressor(max_depth=4, random_state=seed).fit(*case[:2])
    answer = decode(encode(in_book_format(model)))
    assert find_mismatch(regression_tree.acceptable(*case), answer, Tolerance()) is None


def test_shuffling_matches_scikit_learn_given_the_same_shuffles():
    model = DecisionTreeRegressor(max_depth=4, random_state=0).fit(X[:300], y[:300])
    # A last column of row numbers shows the scorer which shuffles scikit-learn drew.
    numbered, seen = np.column_stack([X[300:], np.arange(142)]), []

    def score(model, rows, labels):
        seen.append(rows[:, -1].astype(int))
        return -np.mean((model.predict(rows[:, :-1]) - labels) ** 2)

    theirs = permutation_importance(
        model, numbered, y[300:], scoring=score, n_repeats=3, random_state=0
    )
    ours = importance_by_shuffling(in_book_format(model), X[300:], y[300:], np.array(seen[-3:]))
    assert_allclose(ours, theirs.importances_mean[:-1], atol=1e-8)


def test_gaps_in_the_penguins_are_filled_as_by_scikit_learn():
    train, new = penguins()[:200], penguins()[200:]
    filled = fill_gaps(train, new)
    for columns, strategy in (
        (["flipper", "mass"], "median"),
        (["sex", "island"], "most_frequent"),
    ):
        imputer = SimpleImputer(strategy=strategy, add_indicator=True).fit(train[columns])
        flags = [f"{name}_missing" for name in columns if name != "island"]
        assert (filled[columns + flags].to_numpy() == imputer.transform(new[columns])).all()
    assert "island_missing" not in filled and new["sex"].isna().any()


def stump_on_seedlings(s):
    weeks, heights = np.array(s.rows.columns, float), s.rows.iloc[0]
    model, reduction = stump(weeks > s.number("at most #"), heights)
    return reduction, model.predict([[s.number("at # weeks") > s.number("at most #")]])[0]


def grouping_four_districts(s):
    rents = s.rows.iloc[0].to_numpy()
    fits = [(*stump(group, rents), group) for group in itertools.product([0, 1], repeat=4)]
    model, reduction, group = max(fits, key=lambda fit: fit[1])
    return np.sum(model.predict(np.c_[list(group)]) < rents.mean()), reduction


def side_for_a_gap(s):
    left, right, gap = map(integers, re.findall("took (.*?) hours", s.text))
    options = {"Left": (left + gap, right), "Right": (right + gap, left)}
    side = min(options, key=lambda name: sum(len(leaf) * np.var(leaf) for leaf in options[name]))
    return side, np.mean(options[side][0])


def one_shuffle_by_hand(s):
    before, after = (
        np.mean((np.where(area <= 60, s.number("says #"), s.number("and # o")) - s.rows.Bill) ** 2)
        for area in (s.rows["Area"], s.rows["Shuffled area"])
    )
    return before, after - before


@pytest.mark.parametrize(
    "solve", [stump_on_seedlings, grouping_four_districts, side_for_a_gap, one_shuffle_by_hand]
)
def test_the_statement_alone_gives_the_answer(solve):
    (problem,) = [q for q in sheet.chapter.questions if q.name == solve.__name__]
    for variant in map(problem.draw, range(10)):
        for part, answer in zip(variant.parts, solve(Statement(variant.statement)), strict=True):
            if part.options:
                assert part.options[part.right] == answer
            else:
                assert part.right == pytest.approx(answer, abs=1e-4)
