"""The references agree with scikit-learn and with values worked out by hand."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.tree import DecisionTreeClassifier

from autograder.judge.comparison import find_mismatch
from autograder.model.codec import decode, encode
from autograder.model.key import Tolerance
from solutions.decision_trees import predict_tree
from solutions.gini_cart import best_threshold, cart, gini, split_impurity

CELLS = np.indices((4, 4)).reshape(2, -1).T
CLEAN = (CELLS[:, 1] >= 2).astype(int)
FLIPPED = CLEAN | (np.arange(16) == 4)


def in_book_format(model, node=0):
    nodes = model.tree_
    if nodes.children_left[node] < 0:
        return int(nodes.value[node].argmax())
    return {
        "feature": int(nodes.feature[node]),
        "threshold": float(nodes.threshold[node]),
        "left": in_book_format(model, nodes.children_left[node]),
        "right": in_book_format(model, nodes.children_right[node]),
    }


def is_accepted(tree, *case):
    return find_mismatch(cart.acceptable(*case), decode(encode(tree)), Tolerance()) is None


def test_impurities_of_the_grid():
    assert gini(CLEAN) == 0.5
    assert gini(FLIPPED) == 63 / 128
    assert split_impurity(CELLS[:, 1], FLIPPED, 1.5) == 0.21875 / 2


def test_clean_grid_takes_one_question():
    assert cart(CELLS, CLEAN, 9) == {"feature": 1, "threshold": 1.5, "left": 0, "right": 1}


def test_flipped_grid_takes_nine_nodes():
    tree = cart(CELLS, FLIPPED, 9)
    assert 2 * str(tree).count("feature") + 1 == 9
    assert np.array_equal(predict_tree(tree, CELLS), FLIPPED)


def test_all_three_tied_trees_are_accepted_and_a_shallower_one_is_not():
    models = [DecisionTreeClassifier(random_state=seed).fit(CELLS, FLIPPED) for seed in range(30)]
    trees = [in_book_format(model) for model in models]
    assert len(set(map(str, trees))) == 3
    assert all(is_accepted(tree, CELLS, FLIPPED, 9) for tree in trees)
    assert not is_accepted(cart(CELLS, FLIPPED, 3), CELLS, FLIPPED, 9)


@pytest.mark.parametrize("column", range(13))
def test_best_split_of_each_wine_feature_matches_scikit_learn(column):
    X, y = load_wine(return_X_y=True)
    nodes = DecisionTreeClassifier(max_depth=1).fit(X[:, [column]], y).tree_
    left_over = np.average(nodes.impurity[1:], weights=nodes.n_node_samples[1:])
    assert gini(y) == pytest.approx(nodes.impurity[0])
    threshold = best_threshold(X[:, column], y)
    assert split_impurity(X[:, column], y, threshold) == pytest.approx(left_over)


@pytest.mark.parametrize("seed", range(25))
def test_scikit_learn_and_the_reference_are_both_accepted_on_tables_full_of_ties(seed):
    rng = np.random.default_rng(seed)
    X, y, depth = rng.integers(4, size=(14, 3)), rng.permutation(14) % 3, 1 + seed % 4
    model = DecisionTreeClassifier(max_depth=depth, random_state=seed).fit(X, y)
    assert is_accepted(in_book_format(model), X, y, depth)
    assert is_accepted(cart(X, y, depth), X, y, depth)
