"""autograder.student.page, which the page's worker calls, run here in ordinary Python."""
# ruff: noqa: F811

import html
import json
import re
import sys

import pytest

from autograder.author.course import load_course
from autograder.author.source import exercises_used, standalone
from autograder.model.wording import SITE_VARIABLE
from autograder.student.page import serve
from tests.site.workbench_tools import CONDITIONAL, ENTROPY, ROOT, course  # noqa: F401


@pytest.fixture
def press(course, monkeypatch, tmp_path):
    """Do a task on the last of the answers. Returns the result's text, the mark and the prints."""
    # Loading a student's code changes these.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setenv(SITE_VARIABLE, "")
    monkeypatch.chdir(tmp_path)
    examples = {e["name"]: e["example"] for c in course["chapters"] for e in c["exercises"]}

    def do(action, **answers):
        cells = [{"name": name, "typed": code, "code": code} for name, code in answers.items()]
        name, printed = cells[-1]["name"], []
        task = {"action": action, "name": name, "example": examples[name], "cells": cells}
        request = {"site": "http://localhost/", "setup": course["setup"], "task": task}
        reply = json.loads(serve(json.dumps(request), printed.append))
        text = html.unescape(re.sub("<[^>]*>", "", reply["html"]))
        return text, reply.get("mark", {}).get("status"), "".join(printed)

    return do


def test_run_gives_each_statements_example_for_its_reference(press):
    for exercise in load_course(ROOT / "solutions").exercises.values():
        if not exercise.needs:
            chain = [*exercises_used(exercise.reference), exercise]
            text, _, _ = press("run", **{e.name: standalone(e.reference) for e in chain})
            mine, stated = re.findall(r"(?:Your result|The example):(.*)", text)
            assert "".join(mine.split()) == "".join(stated.split()), exercise.name


def test_run_accepts_renamed_parameters_and_shows_only_this_answers_prints(press):
    renamed = CONDITIONAL.replace("feature", "x") + "\nprint('mine')"
    text, _, printed = press("run", entropy=f"{ENTROPY}\nprint(1)", conditional_entropy=renamed)
    assert "Your result:  0.3333" in text
    assert printed == "mine\n"


def test_a_flood_of_prints_is_cut_short_and_ended(press):
    text, _, printed = press("run", entropy="while True:\n    print('x' * 999)")
    assert "output limit" in text
    assert len(printed) < 11_000 and printed.endswith("not shown.")


@pytest.mark.parametrize(
    "extra", ["import no_such_package", "input()", "raise SystemExit", "x = ("]
)
def test_as_in_the_grader_a_failing_statement_costs_no_marks(press, extra):
    assert press("check", entropy=f"{ENTROPY}\n{extra}")[1] == "correct"


def test_a_syntax_error_is_shown_with_its_line(press):
    text, status, _ = press("check", entropy="import math\ndef entropy(labels)\n    return 1")
    assert status == "error"
    assert "entropy, line 2: def entropy(labels)\nSyntaxError" in text


def test_a_broken_earlier_answer_is_named(press):
    text, _, _ = press("check", entropy="def entropy(labels)", conditional_entropy=CONDITIONAL)
    assert "calls entropy, which does not run yet" in text
    assert "entropy, line 1" in text
