"""Run and Check as the page's worker calls them, here in ordinary Python."""

import html
import json
import re
from functools import cache
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest

from autograder.author.course import load_course
from autograder.author.source import exercises_used, standalone
from autograder.model.key import practice_key
from autograder.student.page import serve
from tests.samples import CONDITIONAL, ENTROPY, ROOT, STUB, entropy_that_first
from web.extension.workbench import describe_exercise

USES_TERM = "def entropy(labels):\n    return sum(term(np.mean(labels == v)) for v in set(labels))"
TERM = "def term(p):\n    return -p * np.log2(p)"


@cache
def example_of(name):
    exercise = practice_key()[name]
    workbook = nbformat.read(ROOT / "chapters" / f"{exercise.chapter}_workbook.ipynb", 4)
    return describe_exercise(exercise, workbook, "")["example"]


def press(action, name=None, call="", **answers):
    """Press a button of the named answer, or else of the last."""
    name, news = name or list(answers)[-1], []
    task = {"action": action, "name": name, "example": example_of(name), "answers": answers}
    request = json.dumps(task | {"site": "http://localhost/", "call": call})
    reply = SimpleNamespace(**json.loads(serve(request, lambda *item: news.append(item))))
    reply.text = html.unescape(re.sub("<[^>]*>", "", reply.html))
    reply.status = reply.mark["status"] if action == "check" else None
    reply.printed = "".join(text for kind, text in news if kind == "printed")
    return reply


def test_run_gives_each_statements_example_for_its_reference():
    for exercise in load_course(ROOT / "solutions").exercises.values():
        if not practice_key()[exercise.name].needs:
            chain = [*exercises_used(exercise.reference), exercise]
            text = press("run", **{e.name: standalone(e.reference) for e in chain}).text
            shown = re.findall(r"(?:Yourresult|Theexample):(.*)", text.replace(" ", ""))
            assert shown and shown[::2] == shown[1::2], exercise.name


def test_run_accepts_renamed_parameters_and_shows_only_this_answers_prints():
    renamed = CONDITIONAL.replace("feature", "x") + "\nprint('mine')"
    ran = press("run", entropy=f"{ENTROPY}\nprint(1)", conditional_entropy=renamed)
    assert "Your result:  0.3333" in ran.text
    assert ran.printed == "mine\n"


def test_a_flood_of_prints_is_cut_short_and_ended():
    ran = press("run", entropy="while True:\n    print('x' * 999)")
    assert "output limit" in ran.text
    assert len(ran.printed) < 11_000 and ran.printed.endswith("not shown.")


@pytest.mark.parametrize(
    "extra",
    [
        "import no_such_package",
        "input()",
        "raise SystemExit",
        "x = (",
        "entropy = entropy([1])",
        STUB,
    ],
)
def test_as_in_the_grader_a_failing_or_stray_statement_costs_no_marks(extra):
    assert press("check", entropy=f"{ENTROPY}\n{extra}").status == "correct"


def test_a_right_answer_is_not_told_of_faults_in_other_editors():
    text = press(
        "check", entropy=f"{ENTROPY}\n1 / 0", conditional_entropy=f"{CONDITIONAL}\n[][0]"
    ).text
    assert "IndexError" in text and "ZeroDivisionError" not in text


def test_a_syntax_error_is_shown_with_its_line():
    checked = press("check", entropy="import math\ndef entropy(labels)\n    return 1")
    assert checked.status == "error"
    assert "entropy, line 2: def entropy(labels)\nSyntaxError" in checked.text


def test_a_broken_earlier_answer_is_named():
    text = press("check", entropy="def entropy(labels)", conditional_entropy=CONDITIONAL).text
    assert "calls entropy, which does not run yet" in text
    assert "entropy, line 1" in text


@pytest.mark.parametrize("line", ["%matplotlib inline", "!pip install numpy", "x = %time 1", "np?"])
def test_a_line_for_ipython_is_skipped_and_the_page_says_so(line):
    for code in (f"{line}\n{ENTROPY}", entropy_that_first(line)):
        checked = press("check", entropy=code)
        assert checked.status == "correct"
        assert f"Only Jupyter can run this line, so it was skipped: {line}" in checked.text


@pytest.mark.parametrize(
    "fault",
    ["from numpy import *", "while True: pass", "def entropy(y): return 0", "def term(p): 1 / 0"],
)
def test_an_unrelated_editor_is_not_even_run(fault):
    lender = f"{TERM}\n{STUB.replace('entropy', 'majority_label')}"
    checked = press("check", "entropy", majority_label=lender, entropy=USES_TERM, gini=fault)
    assert (checked.status, checked.uses) == ("correct", ["majority_label", "entropy"])
    assert checked.helpers == ["term"]


@pytest.mark.parametrize("code", ["np.sum = 0", "def entropy(y):\n    del np.sum"])
def test_a_change_to_numpy_is_gone_by_the_next_press(code):
    before = np.sum
    press("run", entropy=code)
    assert np.sum is before


def test_a_helper_further_down_works_in_a_function_and_is_explained_outside_one():
    checked = press("check", "entropy", entropy=f"{USES_TERM}\nterm(1)", gini=TERM)
    assert checked.status == "correct"
    assert "defined further down, in your answer to gini" in checked.text


@pytest.mark.parametrize(
    ("code", "words"),
    [('print(f"{vars()["labels"]}")', "f-string"), ("math.sumprod([1], [1])", "math.sumprod")],
)
def test_code_that_an_older_grader_cannot_run_gets_one_warning(code, words):
    for action in ("run", "check"):
        answer = entropy_that_first(f"import math\n{code}")
        reply = press(action, entropy=answer, conditional_entropy=CONDITIONAL)
        assert "your answer to entropy uses" in reply.warning
        assert words in reply.warning and "needs Python 3.12" not in reply.text


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("entropy([1, 2, 3, 4])", "Your result:  2"),
        ("entropy(labels=np.array([1, 2]))", "Your result:  1"),
        ("entropy([1, 2", "Python cannot read this call: '[' was never closed"),
        ("entropy([yes])", 'put it in quotes: "yes"'),
        ("entropy()", "missing 1 required positional argument"),
        ("entropy(3)", "entropy, line 2"),
        ("[1, 2]", "does not call your function"),
        ("entropy(['<img src=x>'])", "<img src=x>"),
    ],
)
def test_run_tries_the_students_own_call_and_states_no_right_result(call, said):
    ran = press("run", call=call, entropy=ENTROPY.replace("labels", "y"))
    assert said in ran.text
    assert "The example" not in ran.text


def test_an_own_call_shows_its_prints():
    assert (
        press("run", call="entropy([7])", entropy=entropy_that_first("print(labels)")).printed
        == "[7]\n"
    )
