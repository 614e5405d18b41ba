"""From markers' files to marks. tests/site/test_marking_page.py makes such files in a browser."""

import json
import shutil
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from autograder.grading import on_gradescope
from tests.essay_tools import SOLUTIONS, essay, page_data, plotted, png, table
from tests.samples import ROOT, write_files

CLASS = {"s101.ipynb": essay("Pure."), "s102.ipynb": essay("Many."), "s103.ipynb": essay()}
CLOCK = count(1)


@pytest.fixture
def grade(grade):
    write_files(Path("solutions"), {"essay.py": SOLUTIONS})
    return partial(grade, solutions="solutions")


@pytest.fixture
def marks(run):
    """Write a marker's file. `given` has the positions of the items, by the text of the answer."""

    def write(marker, given, *options, edits=(), **fields):
        assert run("mark", "out", "--markers", marker, *options).code == 0
        data = page_data(marker)
        question = data["questions"][0]
        rubric = question["rubric"]
        own = {"declared": [item["id"] for item in rubric], "marks": {}, "edits": {}}
        for answer in question["answers"]:
            if (items := given.get(answer["typed"], ...)) is not ...:
                mark = {"items": items and [rubric[n]["id"] for n in items], "time": next(CLOCK)}
                mark |= {
                    "comment": "",
                    "flagged": False,
                    "note": "",
                    "replaces": answer["replaces"],
                }
                own["marks"][answer["id"]] = mark | fields
        for n, worth in edits:
            own["edits"][rubric[n]["id"]] = rubric[n] | {"worth": worth, "time": next(CLOCK)}
        saved = {"format": 1, "assignment": data["assignment"], "marker": marker}
        Path(f"{marker}.json").write_text(json.dumps(saved | {"questions": {"why_day": own}}))
        return f"--adjustments={marker}.json"

    return write


def last_cause(student, exercise="why_day"):
    rows = table("history.csv")
    return [r["cause"] for r in rows if (r["student"], r["exercise"]) == (student, exercise)][-1]


def test_there_is_no_total_until_every_answer_is_marked(grade):
    Path("export.csv").write_text("id,Essay\ns101,\ns102,\ns103,\n")
    done = grade(CLASS, "--gradebook=export.csv")
    assert done.totals == {"s101": None, "s102": None, "s103": 0}
    assert done.rows[0]["status"] == "to be marked: why_day"
    assert "2 answers from 2 students" in done.out
    assert [row["Essay"] for row in table("gradebook.csv")] == ["", "", "0"]

    done = grade({}, "--marks-so-far")
    assert set(done.totals.values()) == {0} and "These are the marks so far" in done.out
    assert done.rows[0]["status"] == "marks so far, without: why_day"
    assert last_cause("s101", "total") == "the marks so far" and "3 unchanged" in done.out
    shutil.copy("out/gradebook.csv", "export.csv")
    assert grade({}).totals["s101"] is None
    assert [row["Essay"] for row in table("gradebook.csv")] == ["0", "0", "0"]


def test_a_spreadsheet_marks_the_answer_that_was_read(grade, run):
    grade(CLASS)
    sheet = "student,exercise,set,points,comment\ns101,why_day,2.5,,{}\ns102,why_day,,1,\n"
    sheet += "s103,why_day,1,,Excused\n"
    Path("sheet.csv").write_text(sheet.format("Good"))
    assert grade({}, "--adjustments=sheet.csv").totals == {"s101": 2.5, "s102": None, "s103": 1}
    done = grade(
        {"s101.ipynb": essay("Impure."), "s102.ipynb": essay(), "s103.ipynb": essay("Yes")}
    )
    assert done.totals["s103"] is None
    assert "lacks why_day, which an earlier one had" in done.students["s102"]["attention"][-1]
    assert done.totals["s101"] is None and "has changed since its mark was set to 2.5" in done.out
    run("mark", "out")
    answers = page_data("marker")["questions"][0]["answers"]
    assert {mark["worth"] for answer in answers for mark in answer["earlier"]} == {1, 2.5}
    Path("sheet.csv").write_text(sheet.format("Still good"))
    assert grade({}).totals["s101"] == 2.5


def test_markers_who_disagree_are_reported_until_someone_decides(grade, marks):
    grade(CLASS)
    files = marks("a", {"Pure.": [0], "Many.": [1]}), marks("b", {"Pure.": [0, 1], "Many.": [1]})
    done = grade({}, *files)
    assert done.totals == {"s101": None, "s102": 1, "s103": 0}
    assert "markers who disagree: a gave 2 and b gave 3" in done.out
    done = grade({}, marks("c", {"Pure.": [0, 2]}))
    assert done.totals["s101"] == 1 and not done.students["s101"]["attention"]
    assert last_cause("s101") == "marked by c"


def test_a_second_file_of_one_name_adds_to_the_first(grade, marks):
    grade(CLASS)
    grade({}, marks("a", {"Pure.": [0]}))
    done = grade({}, marks("a", {"Many.": []}, flagged=True, note="Copied?"))
    assert done.totals == {"s101": 2, "s102": 0, "s103": 0} and "flagged by a: Copied?" in done.out
    Path("a.json").rename("copy.json")
    assert "No mark has changed" in grade({}, "--marks=copy.json").out
    assert grade({}, "--forget=marks").totals["s101"] is None
    assert last_cause("s101") == "the mark was withdrawn"


def test_marks_follow_the_rubric_and_outlast_a_mended_question(grade, marks):
    grade(CLASS)
    grade({}, marks("a", {"Pure.": [0]}))
    done = grade({}, marks("b", {"Many.": [0, 1]}, edits=[(0, 1.5)]))
    assert done.totals == {"s101": 1.5, "s102": 2.5, "s103": 0} and "from 2 to 1.5" in done.out
    assert last_cause("s101") == "the rubric changed"
    mended = SOLUTIONS.replace("Every branch", "Each branch").replace("Why does", "Say why does")
    Path("solutions/essay.py").write_text(mended)
    assert "No mark has changed" in grade({}).out
    done = grade({}, "--points=why_day=6")
    assert done.totals["s101"] == 3 and last_cause("s101") == "the points changed"
    assert "Missed: An example (2)" in done.exercise("s101", "why_day")["message"]
    Path("solutions/essay.py").write_text(mended.replace('2, "An example": 1', "3"))
    done = grade({})
    assert done.totals["s102"] is None and "the rubric no longer has" in done.out


def test_a_student_is_told_of_a_second_mark_and_not_who_gave_it(grade, marks):
    def told(*arguments):
        return grade({}, *arguments).exercise("s101", "why_day")["message"]

    grade(CLASS)
    assert "Marked again" not in told(marks("quill", {"Pure.": [0]}))
    assert "because the rubric changed" in told(marks("quill", {"Many.": [0]}, edits=[(0, 1.5)]))
    message = told(marks("quill", {"Pure.": [0, 1]}, "--all"))
    assert "because a marker read your answer again" in message and "quill" not in message


def test_a_file_that_is_not_this_assignments_is_refused(grade, run, marks):
    grade(CLASS)
    own, before = marks("a", {"Pure.": [0]}), Path("out/grades.csv").read_bytes()
    text = Path("a.json").read_text()
    for content, words in (
        (text.replace('"assignment": "', '"assignment": "0'), "another assignment"),
        (text.replace('"format": 1', '"format": 2'), "format 2"),
        (text[:-9], "damaged"),
        (text.replace('"note": ""', '"note": 7'), "damaged"),
        (Path("out/marking/a.html").read_text(encoding="utf-8"), "press Save marks"),
    ):
        Path("bad.json").write_text(content, encoding="utf-8")
        done = run("grade", "--out=out", "--marks=bad.json")
        assert done.code == 2 and words in done.err
    assert Path("out/grades.csv").read_bytes() == before
    write_files(Path("last-year"), {"s9.ipynb": essay("Other words.")})
    assert "another assignment" in run("grade", "last-year", "--out=other", own).err


def test_pages_share_distinct_answers_and_name_nobody(grade, run):
    work = {f"s20{n}.ipynb": essay(f"Answer {n % 6}", plotted(png(1))) for n in range(9)}
    work["s777.ipynb"] = essay("By Madeup, Ada (s777).", plotted(png(2), "# ada madeup\nplot()"))
    Path("roster.csv").write_text("id,name\ns777,Ada Madeup\n")
    grade(work, "--roster=roster.csv")
    assert "a.html: 5 answers" in run("mark", "out", "--markers=a,b").out
    pages = [Path(f"out/marking/{marker}.html").read_text(encoding="utf-8") for marker in "ab"]
    assert not any(word in "".join(pages).lower() for word in ("s20", "s777", "madeup"))
    ids = [a["id"] for m in "ab" for q in page_data(m)["questions"] for a in q["answers"]]
    assert len(ids) == len(set(ids)) == 9
    before = {a["id"] for a in page_data("a")["questions"][0]["answers"]}
    grade({f"s30{n}.ipynb": essay(f"Late {n}") for n in range(3)})
    run("mark", "out", "--markers=b,a")
    assert before < {a["id"] for a in page_data("a")["questions"][0]["answers"]}
    for options, words in (
        (["out", "--markers=a,A"], "Two markers"),
        (["out", "--markers=../a"], "cannot name"),
        (["out", "--question=curv"], "Did you mean 'curve'"),
        (["class"], "Nothing has been graded"),
    ):
        assert words in run("mark", *options).err


def test_gradescope_is_left_to_mark_them_itself(grade, run):
    run("release", "--out=week")
    run("gradescope", "--key=week.key.json")
    shutil.unpack_archive("gradescope.zip", "root/source")
    write_files(Path("root/submission"), {"hw.ipynb": essay("Pure.")})
    on_gradescope.run(Path("root").resolve())
    results = json.loads(Path("root/results/results.json").read_bytes())
    assert results["tests"] == [] and "not counted here: why_day, curve" in results["output"]


def test_a_markers_file_of_the_first_format(grade):
    sample = ROOT / "tests/formats/version-marks-1"
    done = grade(
        {},
        "--marks",
        sample / "first.marks.json",
        source=shutil.copytree(sample / "class", "class"),
    )
    assert done.totals == {"made-up-1": 4, "made-up-2": 0.5}
    assert "Name the column." in done.exercise("made-up-2", "why_day")["message"]
