"""Plain data, and comparison by meaning."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from autograder.author import Accuracy, AnyOrder, Between, Estimate, OneOf, RandomIndices, Tolerance
from autograder.judge.comparison import find_mismatch
from autograder.judge.rules import decode_expected, encode_expected
from autograder.model.codec import decode, encode

values = st.recursive(
    st.none()
    | st.integers(-(10**20), 10**20)
    | st.floats()
    | st.text("ab")
    | arrays(st.sampled_from([np.int32, np.float64, bool]), array_shapes(min_side=0, max_side=3)),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers(0, 9) | st.text("ab"), inner, max_size=3)
    ),
    max_leaves=6,
)


def fault(expected, got):
    """Both sides travel as they do in a grading run."""
    expected, got = (
        json.loads(json.dumps(data)) for data in (encode_expected(expected), encode(got))
    )
    found = find_mismatch(decode_expected(expected), decode(got), Tolerance())
    return found and found.kind


@given(values)
def test_a_value_matches_itself(value):
    assert fault(value, value) is None


@given(st.lists(st.floats(-1e3, 1e3), min_size=1, max_size=6), st.data())
def test_one_changed_entry_is_noticed(numbers, data):
    changed = list(numbers)
    changed[data.draw(st.integers(0, len(numbers) - 1))] += data.draw(
        st.sampled_from([0.01, -0.01, np.nan, np.inf])
    )
    assert fault(np.array(numbers), changed)


TIED = OneOf(
    [{"feature": 0, "threshold": Between(1, 2)}, {"feature": 1, "threshold": Between(5, 6)}]
)


@pytest.mark.parametrize(
    ("expected", "got", "kind"),
    [
        (10**8, 10**8 + 1, "value"),
        (3, 3.0, None),
        ("1", 1, "type"),
        (0.5, [0.5], "type"),
        (np.zeros(3), np.zeros((3, 1)), "shape"),
        (np.zeros(3), 0, "type"),
        (np.eye(2), [[1, 0], [0]], "shape"),
        ({1: "a"}, {np.int64(1): np.str_("a")}, None),
        ({1: "a"}, {"1": "a"}, "keys"),
        ({"left": TIED}, {"left": {"feature": 1, "threshold": 5}}, None),
        ({"left": TIED}, {"left": {"feature": 1, "threshold": 6}}, "value"),
        ({"left": TIED}, {"left": {"feature": 1, "threshold": 1.5}}, "value"),
        (AnyOrder([(1, "a"), (2, "b")]), {(2, "b"), (1, "a")}, None),
        (AnyOrder([1, 2]), [1, 1], "value"),
        (Estimate((1.0, 2.0), (0.1, 0.5)), [1.05, 2.4], None),
        (Estimate((1.0, 2.0), (0.1, 0.5)), [1.2, 2.0], "value"),
        (Estimate(1.0, 0.1), np.nan, "nan"),
        (Accuracy(np.array([0, 1, 1, 0]), 0.75), [0, 1, 1, 1], None),
        (Accuracy(np.array([0, 1, 1, 0]), 0.75), [0, 0, 1, 1], "low"),
    ],
)
def test_comparison(expected, got, kind):
    assert fault(expected, got) == kind


@pytest.mark.parametrize("seed", range(20))
def test_fair_draws_pass_and_subtly_unfair_ones_fail(seed):
    rng = np.random.default_rng(seed)
    split, bootstrap = RandomIndices(10, (7, 3), replace=False), RandomIndices(6, 6, replace=True)
    assert not fault(split, [np.split(rng.permutation(10), [7]) for _ in range(300)])
    assert not fault(bootstrap, rng.integers(6, size=(300, 6)))
    # Each row is tested equally often here, but always with its neighbours.
    assert (
        fault(split, [np.split(np.roll(range(10), rng.integers(10)), [7]) for _ in range(1000)])
        == "biased"
    )
    assert fault(bootstrap, rng.integers(5, size=(300, 6))) == "never"
