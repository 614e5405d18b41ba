"""Who needs a look, whose work is identical, and what a team shares. All students are made up."""

import io
import zipfile
from datetime import datetime

from bs4 import BeautifulSoup

from autograder.model.key import practice_key
from autograder.model.result import NO_SUBMISSION, NOT_GRADED, Adjustment, Heading, Marked, Row
from autograder.model.student import MOODLE, Student
from autograder.model.verdict import Status, Verdict
from autograder.report.attention import needs_a_look
from autograder.report.feedback_zip import feedback_zip
from autograder.report.pages import class_report

KEY = practice_key().select(exercises=["entropy"]).with_points({"entropy": 10})
HEADING = Heading("Week 6", datetime(2027, 3, 5))
DOUBT = {"doubts": ["imports `polars`, which the grader does not have"]}
SLIP = {"flag": "has a syntax error"}


def row(student, score, *changes, **fields):
    student = Student(student) if isinstance(student, str) else student
    status = Status.CORRECT if score == 10 else Status.PARTIAL
    marked = Marked({"entropy": Verdict("entropy", 10, status, score / 10, **fields)})
    return Row(student, marked, f"{student.id}.html", list(changes))


def report(rows, changes=()):
    return BeautifulSoup(class_report(rows, KEY, {}, HEADING, changes), "html.parser")


def listed(rows):
    return [look.row.student.id for look in needs_a_look(rows)]


def test_the_worst_come_first_with_their_marks():
    rows = [
        row("doubt", 8, **DOUBT),
        row("fine", 6),
        row("low", 0.5),
        row("slip", 5, **SLIP),
        row("zero", 0),
        *(
            Row(Student(state), Marked.without_work(KEY, ["entropy"], state), "")
            for state in (NO_SUBMISSION, NOT_GRADED)
        ),
    ]
    assert listed(rows) == [NOT_GRADED, "zero", "low", "slip", "doubt"]
    assert str(needs_a_look(rows)[2]) == "low (0.5 / 10): has a very low mark"


def test_an_adjustment_deals_with_a_case_unless_the_grader_may_still_cost_marks():
    more, given = Adjustment("entropy", 1, ""), Adjustment("entropy", 0, "", set=4)
    rows = [
        row("slip", 0, more, **SLIP),
        row("low", 0.5, Adjustment("", 0, "Seen")),
        row("doubt set", 0, given, **DOUBT),
        row("doubt made whole", 9, more, **DOUBT),
        row("doubt", 3, more, **DOUBT),
        row("limit", 4, more, flag="ran past the time limit of 5 s"),
        row(Student("stranger", concerns=["is not in the roster"]), 9, given),
    ]
    assert listed(rows) == ["doubt", "stranger", "limit"]
    assert len(report(rows).select("details .look")) == 4
    assert "polars" in rows[2].attention[0]


def test_a_curve_deals_with_nobody():
    rows = [row(str(n), n * 2, Adjustment("", 1, "A hard week")) for n in range(6)]
    assert listed(rows) == ["0"]


def test_a_long_list_never_folds_away_a_zero_or_a_doubt():
    rows = [row(f"{score}-{n}", score) for score in (0, 1) for n in range(15)]
    page = report([*rows, row("doubt", 9, **DOUBT)], ["3 marks rose."])
    shown = [look.a.text for look in page.select("main > .look")]
    assert len(shown) == 16 and shown[-1] == "doubt" and len(page.select("details .look")) == 15
    assert "3 marks rose." in page.select_one(".notice").text


def test_identical_work_is_listed_only_where_chance_is_unlikely():
    def code(word, lines):
        body = "".join(f"    {word}_{n} = labels.size + {n}\n" for n in range(lines))
        return f'def entropy(labels):\n    """A docstring that\n    everyone was given."""\n{body}'

    work = {
        **dict.fromkeys(["copy 1", "copy 2"], code("rare", 8)),
        **dict.fromkeys(["short 1", "short 2"], code("brief", 5)),
        **dict.fromkeys(["usual 1", "usual 2"], code("usual", 8)),
        **{f"other {n}": code("usual", 8) + code(f"own{n}", 1) for n in range(4)},
        **dict.fromkeys(["blank 1", "blank 2"], ""),
    }
    rows = [row(name, 10, code=text) for name, text in work.items()]
    rows += [row(Student(name, group="Team"), 10, code=code("ours", 8)) for name in "ab"]
    [group] = report(rows).select(".entry")
    assert [link.text for link in group.select("a")] == ["copy 1", "copy 2"]


def test_a_teams_page_shows_a_mark_that_was_set_only_if_it_was_set_for_all(tmp_path):
    def page(*changes):
        rows = [
            row(Student(str(n), group="Team", platform=MOODLE, download_id="7"), 3, change)
            for n, change in enumerate(changes)
        ]
        archive = zipfile.ZipFile(io.BytesIO(feedback_zip(rows, tmp_path, HEADING)))
        return archive.read(archive.namelist()[0]).decode()

    alike = page(Adjustment("", 0, "Was ill", set=7), Adjustment("", 0, "Helped", set=7))
    assert "7 / 10" in alike and "Set to 7" in alike and "Was ill" not in alike
    apart = page(Adjustment("", 0, "", set=7), Adjustment("", 0, "", set=9))
    assert "<b>3 / 10</b>" in apart and "Set to" not in apart
