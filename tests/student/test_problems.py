"""`problem` and `check`, in the folder that a student is handed."""

import json
import os

import pytest

from autograder import check, problem, progress
from tests.homework_tools import Released


@pytest.fixture
def week(run):
    week = Released(run, "coin", "purest", "screening")
    os.chdir("handout")
    return week


def test_a_student_sees_their_own_numbers(week, capsys):
    student_id = ""
    assert not str(problem("coin")) and "student_id" in capsys.readouterr().out
    for student_id in ("4101", 4101, " 04101"):  # noqa: B007
        assert str(problem("coin")) == week.variant("coin", "4101").in_full
    assert "to within 0.005" in capsys.readouterr().out
    problem("purest")
    assert "[Picture: A black dot]" in (shown := capsys.readouterr().out) and "**C.**" in shown
    problem("coin", variant=2)
    assert "for credit" in capsys.readouterr().out
    problem("con")
    assert "Did you mean 'coin'" in capsys.readouterr().out


def test_for_credit_check_says_only_whether_an_answer_can_be_read(week):
    student_id = "4101"
    verdicts = []
    for coin in (week.right("coin", student_id), 7, "0,47"):
        verdicts.append(check(coin))
    assert all(verdicts) and len({(v.mark, v.advice, v.credit) for v in verdicts}) == 1
    for coin, words in [(None, "Put your answer"), ("half", "cannot be read"), ((0, 47), "comma")]:  # noqa: B007
        assert not (verdict := check("coin")) and words in verdict.advice
    screening, purest = {"recall": 0.5, "ill": None}, "b"
    assert "`ill`" in check(screening).advice and "Middle leaf" in check(purest).text()


def test_another_course_lists_only_its_own_questions(week, run, capsys):
    assert [q["name"] for q in json.loads(run("list", "--json").out)] == list(week.key.questions)
    student_id, coin, entropy = "4101", 0.5, lambda labels: 0  # noqa: F841
    assert [verdict.name for verdict in progress()] == ["coin"]
    assert "? / 2" in capsys.readouterr().out
