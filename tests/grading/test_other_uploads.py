"""A resubmission that lacks answers, a mark that was posted, and the page's download."""

import re
from pathlib import Path

import pytest

from autograder.author.course import load_course
from autograder.author.keys import make_key
from tests.essay_tools import table
from tests.samples import markdown, notebook, write_files
from tests.small_homework import DOUBLE, KEY, release, second_workbook
from tests.small_homework import without_the_checker as without_the_checker

LACKS = "the latest upload lacks triple and why_so"


@pytest.fixture
def upload(run, grade):
    release(run)
    return lambda source, files, *options: grade(
        files, "--key", KEY, *options, source=source, solutions=None
    )


def page(student):
    return Path(f"out/feedback/{student}.html").read_text("utf-8")


def attempts(student, *uploads, first_day=1):
    name = f"HW_{student}_attempt_2027-03-{{:02}}-21-04-11_hw.ipynb".format
    return {name(day): text for day, text in enumerate(uploads, first_day)}


def lacking_in(done):
    told = {who: " ".join(student["attention"]) for who, student in done.students.items()}
    found = {who: re.search(r"upload lacks (.*?), which", text) for who, text in told.items()}
    return {who: match[1] for who, match in found.items() if match}


def adjust(rows):
    Path("changes.csv").write_text(f"student,exercise,set,points\n{rows}")
    return "--adjustments=changes.csv"


@pytest.mark.parametrize(
    "names",
    [
        (
            "ann_4101_88001_first.ipynb",
            "ann_4101_88002_second.ipynb",
            "ann_4101_88003_first-1.ipynb",
        ),
        tuple(f"HW_4101_attempt_2027-03-0{d}-21-04-11_{n}.ipynb" for d, n in ("1a", "1b", "2a")),
    ],
)
def test_answers_that_a_later_upload_lacks_are_listed_until_they_are_brought_back(upload, names):
    first, second, later = names
    essay = second_workbook("4101", "Because.")
    upload("week", {first: DOUBLE, second: essay})
    assert LACKS in upload("late", {later: DOUBLE}).out
    done = upload("late", {}, adjust("4101,double,,-1"))
    assert done.totals == {"4101": 3} and LACKS in done.out and "--count-earlier 4101" in done.out
    assert "It lacks triple and why_so" in page("4101")
    for done in (upload("late", {}, "--count-earlier=4101"), upload("week", {})):
        assert done.exercise("4101", "triple")["score"] == 2 and "lacks" not in done.out
        assert done.rows[0]["status"] == "to be marked: why_so"
        assert "what you answered in an earlier upload" in page("4101")
    assert "an earlier upload counts" in [row["cause"] for row in table("history.csv")]
    done = upload("late", {}, "--forget=count-earlier")
    assert done.totals == {"4101": 3} and LACKS in done.out
    assert table("history.csv")[-1]["cause"] == "an earlier upload no longer counts"
    assert "Marked again" not in page("4101")

    both = {f"4101/{Path(later).name}": DOUBLE, f"4101/{Path(second).name}": essay}
    for done in (upload("both", both), upload("late", {})):
        assert done.exercise("4101", "triple")["score"] == 2 and "lacks" not in done.out
        assert done.rows[0]["status"] == "to be marked: why_so"


HEADING = markdown("## 2. `why_so`: Why\n\n*3 points*\n\nWhy so?")
PLACEHOLDER = markdown("*Write your answer here.*")
UNTOUCHED = ("triple = None  # Yours.", HEADING, PLACEHOLDER)
ANSWERED = ("triple = 7", HEADING, markdown("Because."))


def test_problems_and_essays_of_an_earlier_attempt_in_one_download(upload):
    in_heading = markdown("## `why_so`\n\nIn the heading's cell.")
    cases = {
        "deleted": (ANSWERED, (), "triple and why_so"),
        "reset": (ANSWERED, UNTOUCHED, "triple and why_so"),
        "never": (UNTOUCHED, (), ""),
        "below": ((HEADING, PLACEHOLDER, markdown("Because.")), UNTOUCHED, "why_so"),
        "within": ((in_heading,), UNTOUCHED, "why_so"),
        "moved": (ANSWERED, ("triple = 8", in_heading), ""),
    }
    files = {}
    for who, (*uploads, _) in cases.items():
        files |= attempts(who, *(notebook(f"student_id = {who!r}", *cells) for cells in uploads))
    expected = {who: lacking for who, (*_, lacking) in cases.items() if lacking}
    assert lacking_in(upload("week", files)) == expected


PARTS = """
from autograder.author import Chapter, Number, Problem

chapter = Chapter("parts", title="Parts")


@chapter.problem(points=2)
def pair(rng):
    return Problem("Give both.", answer={"a": Number(3), "b": Number(40)}, solution="So.")
"""


def test_a_part_that_the_latest_attempt_left_empty(grade):
    write_files(Path("solutions"), {"parts.py": PARTS})
    cases = {
        "lost": [(3, 40), (3, None)],
        "twice": [(3, 40), (3, None), (None, None)],
        "wrong": [(3, 7), (3, None)],
        "changed": [(3, 40), (3, 7)],
        "halves": [(3, None), (None, 40)],
        "latest": [(3, 40), (None, 7)],
    }
    files = {}
    for who, answers in cases.items():
        cells = [f"pair = {{'a': {a}, 'b': {b}}}" for a, b in answers]
        files |= attempts(who, *map(notebook, cells))
    done = grade(files, solutions="solutions")
    partly = dict.fromkeys(["lost", "halves", "latest"], "part of pair")
    assert lacking_in(done) == partly | {"twice": "pair"}
    done = grade({}, "--count-earlier=all", solutions="solutions")
    assert done.totals == dict.fromkeys(cases, 1) | {"lost": 2, "twice": 2, "halves": 2}


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0), (2, 1, 0)])
def test_the_newest_answer_to_each_question_counts_in_any_order_of_downloads(upload, order):
    right, wrong = "def double(x):\n    return 2 * x", "def double(x):\n    return x"
    adder = "class Adder:\n    def __init__(self, n):\n        self.plus = n.__add__"
    uploads = {
        "mended": [notebook(wrong, adder), notebook(right), "Not a notebook"],
        "broke": [notebook(right), notebook(wrong), notebook(adder)],
        "unasked": [notebook(right), notebook(right, "1"), notebook(adder)],
    }
    for n in order:
        files = {}
        for who, texts in uploads.items():
            files |= attempts(who, texts[n], first_day=n + 1)
        upload(f"day{n}", files)
    upload("day0", {}, "--count-earlier=mended")
    done = upload("day0", {}, "--count-earlier=broke")
    assert done.totals == {"mended": 5, "broke": 1, "unasked": 1}
    assert lacking_in(done) == {"unasked": "double"}


def test_counting_earlier_uploads_needs_a_student_and_notices_another_id(upload, run):
    upload("week", attempts("ann", second_workbook("bo"), notebook("student_id = 'ann'")))
    assert "Did you mean 'ann'?" in run("grade", "--out=out", "--count-earlier=anne").err
    assert "had another student_id, bo, in an" in upload("week", {}, "--count-earlier=ann").out


@pytest.mark.parametrize("order", [(1, 2, 3), (3, 2, 1), (2, 3, 1)])
@pytest.mark.parametrize(
    "name", ["made_{0}_8{1}{0}_hw.ipynb", "Made {0}_{0}_assignsubmission_file_/hw.ipynb"]
)
def test_the_last_upload_counts_where_file_names_have_no_times(upload, name, order):
    wrong = notebook("def double(x):\n    return x")
    uploads = {4101: [DOUBLE, wrong, DOUBLE], 4102: [wrong, notebook("1"), DOUBLE]}
    for day in order:
        times = "".join(f"{who},2027-03-0{day} 12:00\n" for who in uploads)
        Path(f"{day}.csv").write_text(f"id,submitted\n{times}")
        files = {name.format(who, day): texts[day - 1] for who, texts in uploads.items()}
        done = upload(f"day{day}", files, f"--roster={day}.csv")
    assert done.totals == {"4101": 4, "4102": 4}
    assert ("older work than the record for 4102," in done.out) == (order[-1] != 3)
    assert ("Give the newest worksheet" in done.out) == (order[-1] != 3 and "/" in name)


def test_work_that_seems_old_is_graded_when_the_instructor_says_so(upload, run):
    name = "Made {0}_{0}_assignsubmission_file_/hw.ipynb".format
    wrong = notebook("def double(x):\n    return x")
    days = [{name(701): text, name(702): text} for text in (DOUBLE, wrong, DOUBLE)]
    for day, files in enumerate(days):
        done = upload(f"day{day}", files)
    assert done.totals == {"701": 0, "702": 0} and "give it again with --newest ID" in done.out
    assert "Name the submissions" in run("grade", "--out=out", "--newest=701").err
    assert "Did you mean '701'?" in run("grade", "day2", "--out=out", "--newest=7011").err
    assert upload("day2", {}, "--newest=701").totals == {"701": 4, "702": 0}
    assert upload("lone", {"702.ipynb": DOUBLE}, "--newest=all").totals == {"701": 4, "702": 4}
    assert upload("day1", {}).totals == {"701": 4, "702": 4}
    done = upload("day1", {}, "--replace", "--count-earlier=701")
    assert "The record has no earlier upload from 701" in done.out


def test_an_earlier_attempt_that_was_chosen_outlasts_a_fresh_download(upload):
    first, second = attempts("ann", DOUBLE), attempts("ann", notebook("double = abs"), first_day=2)
    upload("second", first | second)
    assert upload("first", first, "--newest=ann").totals == {"ann": 4}
    assert upload("fresh", first | second).totals == {"ann": 4}
    assert upload("third", attempts("ann", notebook("1"), first_day=3)).totals == {"ann": 0}


def test_new_work_under_a_set_mark_is_listed_until_the_row_changes(upload):
    def listed(*arguments):
        students = upload(*arguments).students
        return [who for who, s in students.items() if "other work since" in str(s["attention"])]

    blank, rows = notebook("1"), "ann,double,0,\nbo,,0,\ncy,double,0,\n"
    assert not listed("week", {f"{w}.ipynb": blank for w in ("ann", "bo", "cy")}, adjust(rows))
    later = {"ann.ipynb": DOUBLE, "bo.ipynb": DOUBLE, "cy.ipynb": notebook("2")}
    assert listed("late", later) == listed("late", {}) == ["ann", "bo"]
    assert listed("late", {}, adjust(rows.replace("ann,double,0", "ann,double,1"))) == ["bo"]


def test_a_penalty_for_an_upload_that_adds_nothing_is_listed(upload):
    files = attempts("ann", DOUBLE, notebook("1")) | attempts("bo", notebook("triple = 1"), DOUBLE)
    late = "--due=2027-03-01 23:59", "--late-penalty=10"
    done = upload("week", files, "--count-earlier=all", *late)
    assert [who for who, s in done.students.items() if "penalized" in str(s)] == ["ann"]


def test_a_dropped_student_does_not_come_back_with_an_earlier_attempt(upload):
    first = attempts("ann", DOUBLE) | attempts("bo", DOUBLE)
    upload("second", first | attempts("bo", notebook("1"), first_day=2))
    upload("second", {}, "--drop=bo")
    assert list(upload("first", first).totals) == ["ann"]


def test_marks_that_are_set_deal_with_the_answers_that_were_left_behind(upload):
    upload("week", {"4101.ipynb": second_workbook("4101", "Because.")})
    assert LACKS in upload("late", {"4101.ipynb": DOUBLE}, adjust("4101,triple,2,")).out
    assert "It lacks why_so," in page("4101")
    assert LACKS not in upload("late", {}, adjust("4101,triple,2,\n4101,why_so,1,")).out
    assert "It lacks" not in page("4101") and "We found no heading" not in page("4101")


def test_a_posted_mark_stays_while_there_is_no_total(upload):
    Path("export.csv").write_text("id,Homework\nann,\n")
    upload("week", {"ann.ipynb": second_workbook("ann")}, "--gradebook=export.csv")
    assert table("gradebook.csv")[0]["Homework"] == "2"
    done = upload("week", {"ann.ipynb": second_workbook("ann", "Because.")})
    assert "export the gradebook again" in done.out
    Path("export.csv").write_text("id,Homework\nann,2.00\n")
    done = upload("week", {})
    assert done.totals == {"ann": None} and table("gradebook.csv")[0]["Homework"] == "2.00"
    assert "keeps the '2.00'" in done.out and "for want of a total: ann" in done.out
    done = upload("week", {"ann.ipynb": notebook(markdown("## `why_so`\n\nBecause."))})
    assert "0 marks rose and 1 fell" in done.out
    assert "1 fell, with no total yet (new upload): ann (-2)" in done.out
    done = upload("week", {"ann.ipynb": second_workbook("ann", "Because.")})
    assert "1 mark rose and 0 fell" in done.out and "ann (+2)" in done.out


def test_the_pages_download_under_a_released_key(upload):
    course = load_course(Path("solutions"))
    variant = make_key(course, course.select(names=["triple"])).problems["triple"].variants[1]
    right = round(variant.parts[0].right)

    def download(answer, code=variant.code):
        return notebook(
            markdown(f"## `triple`\n\n*`triple`, variant {code}*"),
            'from autograder import problem\nproblem("triple", variant=2)',
            f'triple = "{answer}"',
            markdown("## `why_not`\n\nWhy not?"),
            markdown("It is about something else."),
        )

    files = {
        "right.ipynb": download(right),
        "wrong.ipynb": download(7),
        "old.ipynb": download(right, "000000"),
    }
    Path("roster.csv").write_text("id\nright\nwrong\nold\nabsent\n")
    done = upload("week", files, "--roster=roster.csv")
    assert set(done.totals.values()) == {0}
    assert "Graded 3 students. 1 more handed in nothing." in done.out
    for who, answer, finding in (
        ("right", right, "It is right for"),
        ("wrong", 7, "It is not right for"),
        ("old", right, "cannot tell"),
    ):
        [told] = done.students[who]["attention"]
        assert f"with {answer}," in told and finding in told
        assert f"Your answer is {answer}." in page(who) and finding in page(who)
        assert "something else" not in page(who)


def test_only_a_lost_heading_sends_the_search_under_another_question(upload):
    above = markdown("## 1. `triple`"), markdown("My words.")
    files = {
        "kept.ipynb": notebook(*above, markdown("## 2. `why_so`")),
        "lost.ipynb": notebook(*above),
        "own.ipynb": notebook(markdown("## `why_not`"), markdown("## My view\n\nMy words.")),
    }
    students = upload("week", files).students
    assert [who for who in students if "My words" in str(students[who])] == ["lost", "own"]


def test_a_student_with_no_usable_id_is_graded(upload):
    done = upload("week", {"\u2003.ipynb": notebook("triple = 3")})
    [student] = done.students.values()
    assert student["total"] == 0 and "has no student_id" in student["attention"]
