"""What a student is told by check(), for right answers and for real mistakes."""

import subprocess
import sys
import textwrap

import pytest

from tests.samples import (
    CONDITIONAL,
    ENTROPY,
    GAIN,
    ONLY_ENTROPY,
    OTHERS,
    RIGHT,
    STUB,
    entropy_that_first,
)

SHARES = "p = np.unique(labels, return_counts=True)[1] / len(labels)\n"
BRANCHES = "parts = [labels[feature == v] for v in np.unique(feature)]\nn = len(labels)\n"
MATRIX = "m = np.zeros((n_classes, n_classes), int)\nnp.add.at(m, (y_true, y_pred), 1)\n"
FOLDS = "return [(np.setdiff1d(np.arange(n), t), t) for t in tests]"
PARAMETERS = {
    "entropy": "labels",
    "gini": "labels",
    "conditional_entropy": "feature, labels",
    "information_gain": "feature, labels",
    "kfold_indices": "n, k",
    "confusion_matrix": "y_true, y_pred, n_classes",
    "detection_rates": "matrix",
    "slope_through_origin": "x, y",
    "bootstrap_indices": "n, rng",
}


def function(name, body):
    return f"def {name}({PARAMETERS[name]}):\n{textwrap.indent(body, '    ')}"


def checked(source, name="entropy"):
    namespace = {"__name__": "student"}
    exec(f"from autograder import check\n{RIGHT}\n{source}\nverdict = check({name})", namespace)
    return namespace["verdict"]


def entropy_returning(expression):
    return function("entropy", f"{SHARES}h = -np.sum(p * np.log2(p))\nreturn {expression}")


RIGHT_ANSWERS = [
    *(
        ("entropy", entropy_returning(e))
        for e in ["float(h)", "np.float32(h)", "np.array(h)", "h or 0", "h or -0.0"]
    ),
    ("entropy", entropy_returning("-np.sum(p * np.log2(p + 1e-9))")),
    ("entropy", ENTROPY.replace("labels", "y").replace("(y):", "(y, base=2):")),
    (
        "entropy",
        f"def shares(labels):\n    {SHARES}    return p\n"
        "entropy = lambda y: -shares(y) @ np.log2(shares(y))",
    ),
    (
        "entropy",
        "def logged(f):\n    def wrapper(*a):\n        return f(*a)\n    return wrapper\n@logged\n"
        + ENTROPY,
    ),
    (
        "entropy",
        entropy_that_first("print(labels)\nimport warnings; warnings.warn('hm')\nnp.log(0)"),
    ),
    ("entropy", entropy_returning("(labels.fill(labels[0]), h)[1]")),
    ("entropy", "import scipy.stats\nscipy.stats.entropy([1, 1])\n" + ENTROPY),
    (
        "entropy",
        function(
            "entropy",
            "import pandas as pd\np = pd.Series(labels).value_counts(normalize=True)\n"
            "return -(p * np.log2(p)).sum()",
        ),
    ),
    ("gini", function("gini", SHARES + "return 1 - p @ p")),
    ("slope_through_origin", function("slope_through_origin", "return x @ y / (x @ x)")),
    *(
        (
            "detection_rates",
            function(
                "detection_rates",
                f"return {kind}(row[i] / row.sum() for i, row in enumerate(matrix))",
            ),
        )
        for kind in ("list", "tuple", "")
    ),
    ("confusion_matrix", function("confusion_matrix", MATRIX + "return m.astype(float).tolist()")),
    (
        "kfold_indices",
        function("kfold_indices", "tests = np.array_split(np.arange(n), k)\n" + FOLDS),
    ),
    (
        "kfold_indices",
        function("kfold_indices", "tests = np.array_split(np.random.permutation(n), k)\n" + FOLDS),
    ),
    (
        "kfold_indices",
        function(
            "kfold_indices",
            "for i in range(k):\n    yield [j for j in range(n) if j % k != i], range(i, n, k)",
        ),
    ),
    *(
        ("bootstrap_indices", function("bootstrap_indices", f"import random\nreturn {draw}"))
        for draw in (
            "rng.choice(n, n)",
            "rng.spawn(1)[0].integers(n, size=n)",
            "random.Random(int(rng.integers(2**31))).choices(range(n), k=n)",
        )
    ),
]


@pytest.mark.parametrize(("name", "source"), RIGHT_ANSWERS)
def test_a_right_answer_gets_full_marks(name, source):
    verdict = checked(source, name)
    assert verdict and verdict.score == verdict.points, str(verdict)


def test_grade_agrees_on_every_right_answer(grade):
    files = {
        f"{number}.py": f"{RIGHT}\n{source}" for number, (_, source) in enumerate(RIGHT_ANSWERS)
    }
    selection = [word for name in PARAMETERS for word in ("--exercise", name)]
    done = grade(files, *selection, solutions=None)
    for number, (name, _) in enumerate(RIGHT_ANSWERS):
        assert done.exercise(str(number), name)["status"] == "correct", RIGHT_ANSWERS[number]


MISTAKES = [
    ("entropy", SHARES + "return -np.sum(p * np.log(p))", "natural logarithm"),
    ("entropy", SHARES + "return -np.sum(p * np.log(p + 1e-9))", "natural logarithm"),
    ("entropy", SHARES + "return np.sum(p * np.log2(p))", "minus sign"),
    (
        "entropy",
        "p = np.mean(labels == labels[0])\n"
        "return 0 if p == 1 else -p * np.log2(p) - (1 - p) * np.log2(1 - p)",
        "only two classes",
    ),
    (
        "entropy",
        "p = np.array([np.mean(labels == c) for c in (0, 1)])\np = p[p > 0]\n"
        "return -p @ np.log2(p)",
        "called 0 and 1",
    ),
    (
        "entropy",
        "p = np.bincount(labels) / len(labels)\nreturn -np.sum(p * np.log2(p))",
        "logarithm of zero",
    ),
    ("entropy", SHARES + "for q in p:\n    total = -q * np.log2(q)\nreturn total", "overwriting"),
    (
        "entropy",
        SHARES + "total = 0\nfor q in p:\n    total -= q * np.log2(q)\n    return total",
        "after the loop",
    ),
    ("conditional_entropy", BRANCHES + "return np.mean([entropy(b) for b in parts])", "unweighted"),
    (
        "conditional_entropy",
        BRANCHES + "return sum((len(b) / n) ** 2 * entropy(b) for b in parts)",
        "weighted twice",
    ),
    (
        "conditional_entropy",
        BRANCHES + "h = total = 0\nfor b in parts:\n    h += entropy(b)\n"
        "    total += len(b) / n * h\nreturn total",
        "not reset",
    ),
    (
        "conditional_entropy",
        "feature, labels = labels, feature\n"
        + BRANCHES
        + "return sum(len(b) / n * entropy(b) for b in parts)",
        "swapped",
    ),
    (
        "information_gain",
        BRANCHES + "return entropy(labels) - np.mean([entropy(b) for b in parts])",
        "unweighted",
    ),
    ("information_gain", "return 1 - conditional_entropy(feature, labels)", "parent entropy of 1"),
    ("information_gain", "return conditional_entropy(feature, labels)", "impurity that is left"),
    (
        "information_gain",
        "return conditional_entropy(feature, labels) - entropy(labels)",
        "wrong sign",
    ),
    (
        "kfold_indices",
        "s = n // k\ntests = [np.arange(i * s, (i + 1) * s) for i in range(k)]\n" + FOLDS,
        "never tests row",
    ),
    (
        "kfold_indices",
        "tests = [np.random.choice(n, len(t), replace=False) for t in "
        "np.array_split(range(n), k)]\n" + FOLDS,
        "instead of once",
    ),
    ("confusion_matrix", MATRIX + "return m.T", "rows"),
    ("confusion_matrix", MATRIX + "return m + 1", "off by one"),
    ("confusion_matrix", MATRIX + "return m.ravel()", "should have shape"),
    ("bootstrap_indices", "return np.random.randint(n, size=n)", "never draws from"),
    ("entropy", SHARES + "print(-p @ np.log2(p))", "use `return`"),
    (
        "entropy",
        SHARES + "return -p @ np.log2(p), p",
        "a tuple of 2 items, but should be a single number",
    ),
    ("entropy", SHARES + "return str(-p @ np.log2(p))", "they are text"),
    ("entropy", SHARES + "return round(-p @ np.log2(p), 4)", "rounded"),
    ("entropy", SHARES + "return -100 * p @ np.log2(p)", "always 100 times"),
    (
        "entropy",
        "p = labels.value_counts(normalize=True)\nreturn -(p * np.log2(p)).sum()",
        "belongs to pandas",
    ),
    (
        "entropy",
        SHARES + "return -p @ np.log2(p) if len(p) > 1 else 1",
        "right except when all the labels are the same",
    ),
    (
        "entropy",
        "from scipy.stats import entropy as h\n"
        "return h(np.unique(labels, return_counts=True)[1], base=2)",
        "from scratch",
    ),
    ("bootstrap_indices", "return rng.permutation(n)", "never repeated"),
    ("bootstrap_indices", "return np.random.default_rng(0).integers(n, size=n)", "same rows"),
]


@pytest.mark.parametrize(("name", "body", "words"), MISTAKES)
def test_a_mistake_is_named(name, body, words):
    verdict = checked(function(name, body), name)
    assert not verdict and verdict.score < verdict.points
    assert words in str(verdict)
    assert verdict.mistake or words in verdict.advice


def test_grade_says_what_check_says(grade):
    files = {
        f"{number}.py": f"{RIGHT}\n{function(name, body)}"
        for number, (name, body, _) in enumerate(MISTAKES)
    }
    done = grade(
        files, *(word for name in PARAMETERS for word in ("--exercise", name)), solutions=None
    )
    for number, (name, body, words) in enumerate(MISTAKES):
        graded = done.exercise(str(number), name)
        assert graded["score"] == checked(function(name, body), name).score
        assert words in graded["message"]


def test_the_smallest_failing_call_is_shown(capsys):
    checked(ENTROPY.replace("log2", "log"))
    assert capsys.readouterr().out.splitlines()[:3] == [
        "✗ entropy   0.5 / 2",
        "  entropy(labels=np.array([0, 1]))",
        "  returned 0.6931, expected 1.0",
    ]


def test_an_unknown_mistake_gets_no_guess():
    verdict = checked(entropy_returning("h ** 2 + len(labels)"))
    assert (verdict.mistake, verdict.advice, verdict.score) == ("", "", 0)


def test_partial_credit_has_no_float_tail():
    verdict = checked(
        "def gain_ratio(f, y):\n    return information_gain(f, y) / entropy(f)", "gain_ratio"
    )
    assert verdict.score == 1.33


@pytest.mark.parametrize("body", ["return 0", "return 1.0", "return float('nan')"])
def test_a_constant_earns_nothing(body):
    assert checked(function("entropy", body)).score == 0


@pytest.mark.parametrize(
    "stub",
    [STUB, "def entropy(labels):\n    pass", 'def entropy(labels):\n    """Doc."""\n    ...'],
)
def test_a_stub_is_not_attempted(stub, capsys):
    assert checked(stub).status == "not attempted"
    assert "raised" not in capsys.readouterr().out


def test_swapped_parameters_are_named():
    assert (
        checked(
            CONDITIONAL.replace("(feature, labels):", "(labels, feature):"), "conditional_entropy"
        ).mistake
        == "swapped_arguments"
    )


@pytest.mark.parametrize("helper", [STUB, ENTROPY.replace("log2", "log")])
def test_check_says_which_helper_to_fix_first(helper):
    assert "Fix `entropy` first" in checked(helper, "information_gain").advice


def test_a_helper_that_was_not_brought_along_is_named():
    assert (
        "`entropy`, which is not defined here"
        in checked("del entropy", "conditional_entropy").advice
    )


def test_a_misspelt_name_gets_a_suggestion(capsys):
    checked(GAIN.replace("information", "infomation"), "infomation_gain")
    assert "Did you mean 'information_gain'?" in capsys.readouterr().out


def test_check_leaves_the_students_random_state_alone():
    import random

    before = random.getstate()
    checked(entropy_that_first("import random; random.random()"))
    assert random.getstate() == before


def test_html_keeps_the_students_text_as_text():
    markup = checked(entropy_that_first("raise ValueError('<script>')")).html()
    assert "<script>" not in markup and "&lt;script&gt;" in markup


def test_progress_and_errors_in_a_script_under_an_ascii_locale(tmp_path):
    script = (
        f"{ONLY_ENTROPY}\n{OTHERS[0].replace('np.mean', 'np.maen')}\nfrom autograder import *\n"
        "check(conditional_entropy)\nprogress()"
    )
    (tmp_path / "work.py").write_text(script)
    out = subprocess.run(
        [sys.executable, "work.py"],
        cwd=tmp_path,
        env={"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    ).stdout.decode()
    assert (
        "at work.py, line 7: return sum(np.maen" in out
        and "autograder" not in out
        and "site-packages" not in out
    )
    assert out.split()[-4:] == ["Total", "2", "/", "5"]


@pytest.mark.parametrize(
    ("content", "names", "code"),
    [
        (RIGHT, [], 0),
        (ONLY_ENTROPY, [], 0),
        (ONLY_ENTROPY, ["gini"], 1),
        (STUB, [], 1),
        ("", [], 2),
        ("x = 1", [], 2),
        (RIGHT, ["nothing"], 2),
        (None, [], 2),
    ],
)
def test_exit_codes_of_the_command(run, tmp_path, content, names, code):
    if content is not None:
        (tmp_path / "work.py").write_text(content)
    assert run("check", "work.py", *names).code == code


def test_the_command_finds_a_module_beside_the_file(run, tmp_path):
    (tmp_path / "mine.py").write_text(ONLY_ENTROPY)
    (tmp_path / "work.py").write_text(
        f"import numpy as np\nfrom mine import entropy\n{CONDITIONAL}"
    )
    assert "Total   5 / 5" in run("check", "work.py").out
