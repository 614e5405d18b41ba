"""The advice that the page asks for after a verdict."""

import json
import sys

from autograder.model.advice import Advice
from autograder.student.findings import findings_html
from autograder.student.page import serve
from tests.samples import ENTROPY, OVERWRITING


def ask(action, answers, stopped=False, is_wanted=lambda: True):
    task = {"action": action, "name": "entropy", "answers": answers, "stopped": stopped, "site": ""}
    return json.loads(serve(json.dumps(task), lambda *news: None, is_wanted=is_wanted))


def test_a_check_does_not_search_but_says_whether_to():
    checked = ask("check", {"entropy": OVERWRITING})
    assert checked["unexplained"] and "Line 5" not in checked["html"]
    assert not ask("check", {"entropy": ENTROPY})["unexplained"]


def test_the_line_is_named_and_its_change_is_folded():
    found = ask("advise", {"entropy": OVERWRITING})
    said, folded = found["html"].split("<details>")
    assert found["lines"] == [["entropy", 5]]
    assert "Line 5" in said and "+=" not in said and "+=" in folded


def test_a_line_in_a_helper_is_placed_in_its_own_editor():
    helper = "\n" + OVERWRITING.replace("entropy", "bits")
    found = ask("advise", {"entropy": "def entropy(y):\n    return bits(y)", "gini": helper})
    assert found["lines"] == [["gini", 6]]
    assert "line 6 in your answer to gini" in found["html"]


def test_an_answer_that_never_ends_gets_advice():
    endless = """def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    total, i = 0, 0
    while i < len(p):
        total -= p[i] * np.log2(p[i])
    i += 1
    return total"""
    assert ask("advise", {"entropy": endless}, stopped=True)["lines"] == [["entropy", 6]]


def test_a_search_that_is_called_off_leaves_nothing_behind():
    before, wanted = (sys.stdout, sys.gettrace()), iter([True, True, False])
    assert ask("advise", {"entropy": OVERWRITING}, is_wanted=wanted.__next__) is None
    assert (sys.stdout, sys.gettrace()) == before


def test_a_trace_keeps_the_students_text_as_text():
    advice = Advice(traced_call="f('<b>')", trace=[["When", "x"], ["returned <b>", "<b>"]])
    shown = findings_html(advice, "f", "")
    assert "<b>" not in shown and shown.count("&lt;b&gt;") == 3
