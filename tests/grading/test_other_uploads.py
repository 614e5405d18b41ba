"""A resubmission that lacks answers, a mark that was posted, and the page's download."""

import re
from pathlib import Path

import pytest

from autograder.author.course import load_course
from autograder.author.keys import make_key
from tests.essay_tools import table
from tests.samples import markdown, notebook
from tests.small_homework import DOUBLE, KEY, release, second_workbook
from tests.small_homework import without_the_checker as without_the_checker

LACKS = "the latest upload lacks triple and why_so"


@pytest.fixture
def upload(run, grade):
    release(run)
    return lambda source, files, *options: grade(
        files, "--key", KEY, *options, source=source, solutions=None
    )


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
    assert done.totals == {"4101": 3} and LACKS in done.out and "both/4101" in done.out
    assert "It lacks triple and why_so" in Path("out/feedback/4101.html").read_text("utf-8")
    both = {f"4101/{Path(later).name}": DOUBLE, f"4101/{Path(second).name}": essay}
    for done in (upload("both", both), upload("late", {})):
        assert done.exercise("4101", "triple")["score"] == 2 and "lacks" not in done.out
        assert done.rows[0]["status"] == "to be marked: why_so"


HEADING = markdown("## 2. `why_so`: Why\n\n*3 points*\n\nWhy so?")
UNTOUCHED = ("triple = None  # Yours.", HEADING, markdown("*Write your answer here.*"))
ANSWERED = ("triple = 7", HEADING, markdown("Because."))


@pytest.mark.parametrize(
    ("earlier", "latest", "lacking"),
    [
        (ANSWERED, (), "triple and why_so"),
        (ANSWERED, UNTOUCHED, "triple and why_so"),
        (UNTOUCHED, (), ""),
        (('triple = {\n    "a": None,\n}', HEADING, markdown("## Your points")), (), ""),
        (('triple = {\n    "a": None,\n    "b": "yes",\n}',), (), "triple"),
        ((HEADING, "# Draw your plot here.\nplt.plot([1])"), (), "why_so"),
        (ANSWERED, ("triple = 8", markdown("## `why_so`\n\nIn the heading's cell.")), ""),
    ],
)
def test_problems_and_essays_of_an_earlier_attempt_in_one_download(
    upload, earlier, latest, lacking
):
    files = {
        "HW_4101_attempt_2027-03-01-21-04-11_a.ipynb": notebook(*earlier),
        "HW_4101_attempt_2027-03-02-21-04-11_b.ipynb": notebook("student_id = 4101", *latest),
    }
    told = " ".join(upload("week", files).students["4101"]["attention"])
    assert re.findall(r"the latest upload lacks (.*?),", told) == ([lacking] if lacking else [])


def test_marks_that_are_set_deal_with_the_answers_that_were_left_behind(upload):
    upload("week", {"4101.ipynb": second_workbook("4101", "Because.")})
    assert LACKS in upload("late", {"4101.ipynb": DOUBLE}, adjust("4101,triple,2,")).out
    assert LACKS not in upload("late", {}, adjust("4101,triple,2,\n4101,why_so,1,")).out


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
        page = Path(f"out/feedback/{who}.html").read_text("utf-8")
        assert f"with {answer}," in told and finding in told
        assert f"Your answer is {answer}." in page and finding in page
        assert "something else" not in page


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
