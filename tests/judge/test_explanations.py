"""The words for a wrong answer teach, and say only what has been checked."""

import itertools
import linecache
import textwrap
from pathlib import Path

import pytest

from autograder.judge import is_explained
from autograder.judge.diagnoses import NEAR_MISSES
from autograder.judge.exceptions import MEANINGS
from autograder.model.key import practice_key
from autograder.report.descriptions import IN_COMMON
from tests.samples import RIGHT

SHARES = "p = np.unique(labels, return_counts=True)[1] / len(labels)\n"
FOLDS = (
    "tests = [np.arange(i, n, k) for i in range(k)]\n"
    "trains = [np.setdiff1d(np.arange(n), t) for t in tests]\n"
)
RATES = "r = matrix.diagonal() / matrix.sum(axis=1)\n"
PARTS = "b = np.mean((predictions.mean(0) - target) ** 2)\nv = predictions.var(0).mean()\n"
_serial = itertools.count()


def checked(name, body, parameters=None):
    """The function starts on line 1, so its body starts on line 2."""
    parameters = parameters or ", ".join(practice_key()[name].parameters)
    source = f"def {name}({parameters}):\n{textwrap.indent(body, '    ')}\n"
    file = f"answer{next(_serial)}.py"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    namespace = {"__name__": "student"}
    exec(f"import copy, math, random\nfrom autograder import check\n{RIGHT}", namespace)
    exec(compile(source, file, "exec"), namespace)
    exec(f"verdict = check({name})", namespace)
    return namespace["verdict"]


@pytest.mark.parametrize(
    ("line", "name", "words"),
    [
        ("assert np.arange(3) > 1", "truth_of_array", "`.any()`"),
        ("np.sum(x for x in labels)", "generator_in_numpy", "square brackets"),
        ("np.mean(x for x in labels)", "generator_in_numpy", "square brackets"),
        ("{1: 2}.values() / 2", "dict_view", "`dict_values`"),
        ("labels.count(1)", "list_method_on_array", "method of lists"),
        ("labels.index(1)", "list_method_on_array", "method of lists"),
        ("labels.append(1)", "list_method_on_array", "cannot grow"),
        ("labels.value_counts()", "pandas_on_array", "belongs to pandas"),
        ("labels.unique()", "function_as_method", "as a function"),
        ("labels.items()", "no_such_array_method", "no `.items`"),
        ("[1, 2].sum()", "array_method_on_list", "this is a list"),
        ("[1, 2] / 2", "arithmetic_on_list", "`np.array(...)`"),
        ("len([2, 1].sort())", "none_used", "in place"),
        ("labels.sum / 2", "not_called", "round brackets"),
        ("labels.shape()", "not_callable", "`tuple`"),
        ("0.5 ^ 2", "caret", "`**`"),
        ("1 / labels.shape", "tuple_as_value", "Unpack it"),
        ("math.log2(0)", "log_of_zero", "above 0"),
        ("math.sqrt(-1)", "outside_domain", "square root"),
        ("math.ln(2)", "not_in_module", "called `log`"),
        ("1 / len([])", "division_by_zero", "divisor is 0"),
        ("labels[0, 0]", "too_many_indices", "1-dimensional, and is given 2"),
        ("np.arange(2)[0][0]", "index_on_number", "index too many"),
        ("np.arange(2)[2]", "out_of_range", "Position 2"),
        ("[][0]", "out_of_range", "start at 0"),
        ("np.arange(3)[np.array([True])]", "mask_length", "another length"),
        ("labels[0 / 1]", "float_index", "floats"),
        ("range(4 / 2)", "float_index", "`//`"),
        ("[1, 2][np.arange(2)]", "array_as_integer", "one integer"),
        ("math.log(np.ones(2))", "array_as_number", "`np.log`"),
        ("a, b = [1, 2, 3]", "unpacking", "`zip`"),
        ("np.ones(2) + np.ones(3)", "broadcast", "(2,) and (3,)"),
        ("np.ones((2, 3)) @ np.ones((2, 3))", "matrix_product", "`.T`"),
        ("np.sum(labels, 5)", "no_such_axis", "only axis 0"),
        ("np.zeros(2, 3)", "shape_as_arguments", "brackets of its own"),
        ("max([])", "nothing_to_choose_from", "no items"),
        ("{}['a'] += 1", "missing_key", "no key `'a'` yet"),
        ("{}['a']", "missing_key", "no key `'a'` here"),
        ("{labels}", "unhashable", "`tuple(...)`"),
        ("list(len(labels))", "number_as_sequence", "`range(n)`"),
        ("'left' in n", "number_as_sequence", "`in` looks inside"),
        ("n['left']", "index_on_number", "no keys"),
        ("total += 1", "unbound_local", "`total` is read before"),
        ("lables", "unknown_name", "`lables`"),
        ("np.random.default_rng().randint(2)", "not_a_generator_method", "`integers`"),
        ("gini(labels)", "recursion", "smaller problem"),
    ],
)
def test_an_exception_is_explained_at_its_line(line, name, words):
    verdict = checked("gini", f"n = len(labels)\n{line}\nreturn n")
    assert verdict.mistake == name and not is_explained(verdict)
    assert verdict.advice.startswith("Line 3: ") and words in verdict.advice
    assert ("pandas" in verdict.advice) == (name == "pandas_on_array")


def test_the_line_is_the_one_that_raised_even_in_a_recursion():
    body = "def down(n):\n    return 1 / n + again(n)\ndef again(n):\n    return down(n - 1)\n"
    assert checked("gini", body + "return down(2)").advice.startswith("Line 3: The divisor")


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        ("kfold_indices", FOLDS + "return trains, tests", "unzipped"),
        ("kfold_indices", FOLDS + "return tests", "half_of_each_pair"),
        ("kfold_indices", FOLDS + "return trains", "half_of_each_pair"),
        ("kfold_indices", FOLDS + "return sum(zip(trains, tests), ())", "flattened"),
        ("decompose_error", PARTS + "return v, b", "parts_swapped"),
        ("decompose_error", PARTS + "return v", "one_part"),
        ("decompose_error", PARTS + "return {'bias': b, 'variance': v}", "in_a_dict"),
        ("detection_rates", RATES + "return dict(enumerate(r))", "in_a_dict"),
        ("detection_rates", RATES + "return r[:, None]", "reshaped"),
        ("gini", SHARES + "return [1 - p @ p]", "wrapped"),
        ("gini", SHARES + "return p, 1 - p @ p", "extra_parts"),
        ("gini", SHARES + "return p * (1 - p)", "not_reduced"),
        ("bootstrap_indices", "return [rng.integers(n, size=n)]", "wrapped"),
    ],
)
def test_right_values_in_another_arrangement(name, body, mistake):
    verdict = checked(name, body)
    assert verdict.mistake == mistake and is_explained(verdict) and not verdict
    assert mistake in IN_COMMON


def test_the_class_report_can_describe_every_exception_and_near_miss():
    assert {*NEAR_MISSES, *(meaning.name for meaning in MEANINGS)} <= IN_COMMON.keys()


def test_two_mistakes_are_not_named_from_a_few_cases_that_happen_to_fit():
    body = "return np.mean([entropy(feature[labels == v]) for v in set(labels)])"
    assert "two mistakes" not in checked("conditional_entropy", body).advice


def test_wrong_values_in_another_arrangement_are_not_called_right():
    assert "are right" not in checked("kfold_indices", FOLDS + "return tests, tests").advice


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        ("gini", SHARES + "return 1 - p[-1] ** 2", "total_overwritten"),
        ("majority_vote", "return [max(votes) for votes in predictions.T]", "largest_label"),
    ],
)
def test_a_siblings_mistake_is_known(name, body, mistake):
    verdict = checked(name, body)
    assert verdict.mistake == mistake and is_explained(verdict) and verdict.link


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return p @ np.log(p)", "missing_minus + natural_log"),
        ("return -p[:2] @ np.log(p[:2])", "first_two_classes + natural_log"),
        ("return round(-p @ np.log(p), 2)", "rounded + natural_log"),
    ],
)
def test_one_mistake_on_top_of_another(body, mistake):
    verdict = checked("entropy", SHARES + body)
    assert set(verdict.mistake.split(" + ")) == set(mistake.split(" + "))
    assert "two mistakes" in verdict.advice and is_explained(verdict)


def test_two_mistakes_that_show_on_different_cases():
    body = """def walk(t, x):
    if not isinstance(t, dict):
        return t
    value = x[t["feature"]]
    if "branches" in t:
        return walk(t["branches"][value], x)
    return walk(t["left" if value < t["threshold"] else "right"], x)
return [walk(tree, x) for x in X]"""
    assert checked("predict_tree", body).mistake == "strictly_below + no_default"


def test_a_mistake_and_an_exception_are_both_shown():
    verdict = checked("entropy", "labels = labels.astype(int)\n" + SHARES + "return -p @ np.log(p)")
    assert verdict.mistake == "natural_log + string_as_number" and not is_explained(verdict)
    assert [line.split()[0] for line in verdict.evidence if line.startswith("r")] == [
        "returned",
        "raised",
    ]


def test_an_exception_of_another_kind_does_not_borrow_a_hint():
    verdict = checked("gini", "labels[0] + 1\n" + SHARES + "return 1 - p @ p")
    assert "bincount" not in verdict.advice
    assert verdict.advice.endswith("right except when `labels` holds strings.")


def test_right_except_is_not_said_of_a_group_that_partly_passes():
    verdict = checked("gini", SHARES + "return 1 - p @ p + (len(p) == 5)")
    assert not verdict and "Your function is right" not in verdict.advice


def test_right_except_names_a_plain_property():
    verdict = checked("gini", SHARES + "return 1 - p @ p + len(labels) % 2 / 7")
    assert (
        verdict.advice == "Your function is right except when `labels` has an odd number of items."
    )


@pytest.mark.parametrize(
    ("value", "words"),
    [("np.nan", "0 / 0"), ("np.inf", "dividing by 0"), ("labels.sum", "Call it"), ("7", "same")],
)
def test_a_constant_hides_nothing(value, words):
    verdict = checked("entropy", f"return {value}")
    assert words in verdict.advice and not is_explained(verdict)


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("gini", SHARES + "return round(1 - sum((p**2).round(3)), 3)", "rounded to 3 decimals"),
        ("entropy", SHARES + "return -p @ np.log2(p.round(3))", "rounded along the way"),
        ("detection_rates", RATES + "return r[:-1]", "the last one is missing"),
        ("detection_rates", RATES + "return r**2", "squares"),
    ],
)
def test_a_near_miss_is_described(name, body, words):
    verdict = checked(name, body)
    assert words in verdict.advice and not is_explained(verdict)


def test_swapped_names_are_not_blamed_where_the_order_is_immaterial():
    body = "return np.sum((y_true - y_pred) ** 2)"
    assert checked("mean_squared_error", body, "y_pred, y_true").mistake == "total"


def test_the_right_answer_shown_is_the_one_that_the_sentence_is_about():
    # Every tie goes to the last label, where the reference takes the first.
    body = """best = [max(sorted(v)[::-1], key=v.count) for v in predictions.T.tolist()]
return [2, 1, 9] if predictions.tolist() == [[0, 1, 3], [2, 1, 1]] else best"""
    verdict = checked("majority_vote", body)
    assert "one right answer is np.array([2, 1, 1])" in verdict.evidence[-1]
    assert "`[2]` in your result is 9, not 1" in verdict.advice


def shuffled(partner):
    return (
        f"rows = list(range(n))\nfor i in range(n - 1, -1, -1):\n    j = {partner}\n"
        "    rows[i], rows[j] = rows[j], rows[i]\nreturn rows[n_test:], rows[:n_test]"
    )


@pytest.mark.parametrize("partner", ["rng.integers(n)", "rng.integers(max(i, 1))"])
def test_a_biased_shuffle_loses_marks(partner):
    verdict = checked("split_indices", shuffled(partner))
    assert not verdict and "more often than others" in verdict.advice


def test_a_fair_shuffle_by_hand_is_right():
    assert checked("split_indices", shuffled("rng.integers(i + 1)"))


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.randint(n, size=n)",
        "random.choices(range(n), k=n)",
        "np.random.default_rng().integers(n, size=n)",
    ],
)
def test_ignoring_the_generator_costs_half(draw):
    verdict = checked("bootstrap_indices", f"return {draw}")
    assert (verdict.mistake, verdict.credit, is_explained(verdict)) == ("ignores_rng", 0.5, True)


@pytest.mark.parametrize(
    ("source", "credit"),
    [
        ("rng.spawn(1)[0]", 1),
        ("np.random.default_rng(rng.integers(2**31))", 1),
        ("np.random.RandomState(rng.bit_generator)", 1),
        ("copy.deepcopy(rng)", 1),
        ("np.random.Generator(rng.bit_generator.jumped())", 1),
        ("np.random.default_rng(5)", 0.5),
        ("np.random", 0.5),
    ],
)
def test_any_way_of_using_the_generator_counts(source, credit):
    body = (
        f"a, b = {source}.normal(0, sigma, (2, len(X), runs))\nfit = X @ np.linalg.pinv(X) @ a\n"
        "return np.mean((fit - a) ** 2), np.mean((fit - b) ** 2)"
    )
    assert checked("simulate_errors", body).credit == credit


@pytest.mark.parametrize(
    ("name", "body", "changed"),
    [
        ("gini", "labels.sort()\n" + SHARES + "return 1 - p @ p", "`labels`"),
        ("gini", "labels = np.sort(labels)\n" + SHARES + "return 1 - p @ p", ""),
        (
            "tree_depth",
            "if not isinstance(tree, dict):\n    return 0\n"
            "parts = tree.pop('branches', {}).values() or [tree['left'], tree['right']]\n"
            "return 1 + max(map(tree_depth, parts))",
            "`tree`",
        ),
    ],
)
def test_changing_an_argument_keeps_the_marks_and_gets_a_warning(name, body, changed):
    verdict = checked(name, body)
    assert verdict and is_explained(verdict)
    assert [note.split()[4] for note in verdict.notes] == changed.split()


def test_grade_warns_of_a_changed_argument_too(grade):
    source = f"import numpy as np\ndef gini(labels):\n    labels.sort()\n    {SHARES}"
    done = grade({"ann.py": source + "    return 1 - p @ p"}, "--exercise", "gini", solutions=None)
    graded = done.exercise("ann", "gini")
    assert graded["status"] == "correct" and "changes the `labels`" in graded["message"]


def test_a_key_that_does_not_ask_for_the_generator_does_not_require_it(run):
    text = practice_key().select(exercises=["bootstrap_indices"]).dumps()
    older = text.replace(',"must_draw":true', "").replace("true,true]}", "true]}")
    Path("old.practice.json").write_text(older)
    assert checked("bootstrap_indices", "return np.random.randint(n, size=n)")


@pytest.mark.parametrize(
    "solve", ["np.linalg.solve(A, b)", "np.linalg.inv(A) @ b", "np.linalg.lstsq(A, b)[0]"]
)
def test_a_mistake_is_known_whatever_comes_of_its_singular_matrices(solve):
    verdict = checked("ridge", f"A, b = X.T @ X + penalty, X.T @ y\nreturn {solve}")
    assert "add the penalty to every entry" in verdict.advice


def test_failing_only_where_a_mistake_is_unpredictable_does_not_earn_its_hint():
    body = "w = np.linalg.solve(X.T @ X + penalty * np.eye(X.shape[1]), X.T @ y)\n"
    verdict = checked("ridge", f"{body}return w + (np.linalg.matrix_rank(X) < X.shape[1] - 1)")
    assert not verdict and "every entry" not in verdict.advice
