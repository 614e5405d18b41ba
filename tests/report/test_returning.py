"""What goes back to each platform: marks and feedback. Every name is made up."""

import zipfile
from pathlib import Path

import pytest

from tests.samples import IMPORTS, ONLY_ENTROPY, STUB, notebook, write_files

ENTROPY = ("--exercise", "entropy")
EXPORT = (*ENTROPY, "--gradebook", "export.csv")
GOOD, BLANK = ONLY_ENTROPY, "x = 1"


def returned():
    with zipfile.ZipFile("out/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def marks():
    lines = Path("out/gradebook.csv").read_text().splitlines()
    return [line.rpartition(",")[2] for line in lines[1:]]


def test_a_canvas_group_graded_individually(grade):
    Path("export.csv").write_text(
        "Student,ID,Section,Group,Quiz (54),HW (55),Final Score\n"
        '    Points Possible,,,,5,"1,000.00",(read only)\n'
        "A,4101,ML,Team 2,3,,3\nB,4102,ML,Team 2,,,\nC,4103,ML,,4,,4\nD,4104,ML,,,,\n"
    )
    files = {
        "team_2_4101_880021_hw.py": GOOD,
        "team_2_4102_880021_hw.py": GOOD,
        "c_LATE_4103_880022_hw_7_8.py": GOOD,
        "d_4104_text.html": "",
    }
    done = grade(files, *EXPORT, "--gradebook-column", "HW")
    assert Path("out/gradebook.csv").read_text() == (
        'Student,ID,Section,HW (55)\n    Points Possible,,,"1,000.00"\n'
        "A,4101,ML,1000\nB,4102,ML,1000\nC,4103,ML,1000\nD,4104,ML,0\n"
    )
    assert not any(done.students[who]["attention"] for who in ("4101", "4102", "4103"))
    assert list(returned()) == [
        "a_4101_880021_feedback.html",
        "b_4102_880021_feedback.html",
        "c_4103_880022_feedback.html",
        "4104.html",
    ]


def test_someone_elses_mark_is_kept_and_ours_is_updated(grade):
    def export(*cells):
        rows = [f"{who},{cell}\n" for who, cell in zip("abcdef", cells, strict=True)]
        Path("export.csv").write_text("Username,HW [Total Pts: 2 Score] |1\n" + "".join(rows))

    export("", "2.00", "1.5", "EX", "Needs Grading", "Needs Grading(1.00)")
    done = grade({f"{who}.py": GOOD for who in "abcdef"}, *EXPORT)
    assert marks() == ["2", "2", "1.5", "EX", "2", "Needs Grading(1.00)"]
    assert [who for who, s in done.students.items() if s["attention"]] == ["c", "d", "f"]
    assert "'1.5'" in done.out and "--overwrite-marks" in done.out

    export("2.00", "1", "2", "EX", "2", "")
    grade({f"{who}.py": BLANK for who in "abc"}, *EXPORT)
    assert marks() == ["0", "1", "2", "EX", "2", "2"]

    done = grade({}, *EXPORT, "--overwrite-marks")
    assert marks() == ["0", "0", "0", "EX", "2", "2"]
    assert "had '1' in the gradebook, which 0 replaces" in done.students["b"]["attention"]


def test_moodle_teams_and_extensions(grade):
    late, granted = '"Saturday, 6 March 2027, 9:00 PM"', "Extension granted until: Sunday, 7 March"
    write_files(
        Path(),
        {
            "export.csv": "Identifier,Full name,Group,Status,Last modified (submission),Grade\n"
            f"Participant 5,One,Team B,Submitted,{late},\n"
            f'Participant 6,Two,Team A,"Submitted - {granted} 2027, 11:59 PM - Graded",{late},\n'
            f"Participant 7,Three,Team A,Submitted,{late},\n"
            "Participant 8,Four,Team C,No submission,-,\n",
            "roster.csv": "Identifier,Full name\nParticipant 8,Four\n",
            "changes.csv": "student,exercise,points,comment\n6,,0,Was ill\n6,,0,Neat\n7,,0,Neat\n",
        },
    )
    files = {
        "Team A_5_assignsubmission_file/hw.py": GOOD,
        "Team B_6_assignsubmission_file/hw.py": BLANK,
    }
    tables = "--roster", "roster.csv", "--adjustments", "changes.csv"
    done = grade(files, *EXPORT, *tables, "--due", "2027-03-05", "--late-penalty", 50)
    assert done.totals == {"5": 0, "6": 2, "7": 1, "8": 0}
    pages = returned()
    team_a = pages.pop("Team A_5_assignsubmission_file_/feedback.html")
    assert "Feedback for Team A" in team_a and "Neat" in team_a and "Was ill" not in team_a
    assert list(pages) == ["Team B_6_assignsubmission_file_/feedback.html", "8.html"]


@pytest.mark.parametrize(
    "pattern",
    [
        "5123{n}-90817 - Test {n} - Mar {day}, 2027 904 PM/{file}",
        "HW_5123{n}_attempt_{time}_{file}",
    ],
    ids=["Brightspace", "Blackboard"],
)
def test_an_answer_that_only_an_earlier_upload_had(grade, pattern):
    attempts = [
        (notebook("%matplotlib inline", GOOD), notebook(STUB)),
        (notebook(STUB, "def scratch():\n    return 1"), notebook(IMPORTS)),
        (notebook(GOOD), notebook(GOOD.replace("log2", "log"))),
    ]
    files = {
        pattern.format(n=n, day=day, time=f"2027-03-0{day}-21-04-00", file=f"{day}.ipynb"): text
        for n, uploads in enumerate(attempts)
        for day, text in enumerate(uploads, 1)
    }
    done = grade(files, *ENTROPY)
    assert [who for who, s in done.students.items() if "lacks" in str(s["attention"])] == ["51230"]
    assert "It lacks entropy, which an earlier upload had" in returned()["51230.html"]


@pytest.mark.parametrize(
    ("export", "words"),
    [
        ("Identifier,Grade,Scale\nParticipant 1,,Fail Pass\n", "graded on a scale"),
        ("Username,HW [Total Pts: 20 Percentage] |1\n1,\n", "holds percentages"),
        ("Username,HW (%)\n1,\n", "holds percentages"),
        ("Username,HW\n1,\n2,85 %\n", "holds percentages"),
        ("Username,HW Scheme Symbol\n#1,\n", "does not hold points"),
        ("Student;ID;HW (55)\nPoints Possible;;1.000\nA;1;\n", "decimals or thousands"),
    ],
)
def test_a_column_that_takes_no_points_is_refused(run, export, words):
    write_files(Path(), {"class/1.py": GOOD, "export.csv": export})
    done = run("grade", "class", "--out", "out", *EXPORT)
    assert done.code == 2 and words in done.err


def test_a_percentage_column_gets_percentages_on_request(grade):
    Path("export.csv").write_text("Username,HW [Total Pts: 20 Percentage] |1\n1,\n")
    grade({"1.py": GOOD}, *EXPORT, "--gradebook-max", 100)
    assert marks() == ["100"]


@pytest.mark.parametrize(
    "export",
    [
        "Username,HW Points Grade <Numeric Max Points:30>\n#1,\n#2,\n",
        "Identifier,Maximum Grade,Grade\nParticipant 1,,\nParticipant 2,30,\n",
    ],
    ids=["respaced heading", "one blank maximum"],
)
def test_the_maximum_is_still_found(grade, export):
    Path("export.csv").write_text(export)
    grade({"1.py": GOOD}, *EXPORT)
    assert marks() == ["30", ""]
