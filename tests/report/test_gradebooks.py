"""Gradebooks, rosters and exceptions. Every name here is invented."""

import re
from pathlib import Path

import pytest

from tests.intake.test_platforms import GOOD, LAYOUTS, POOR
from tests.samples import NATURAL_LOG, RIGHT, write_files

# Each {old|new} is a cell that grading should change. Every other byte should stay.
EXPORTS = {
    "Canvas": (
        "\ufeffStudent,ID,SIS User ID,Section,Homework 1 (5521){,Final Score|}\r\n"
        ",,,,Manual Posting{,|}\r\n"
        "    Points Possible,,,,20.00{,(read only)|}\r\n"
        '"One, Test",4101,004102,ML,{,|20}\r\n'
        '"One, Test",4102,004101,ML,{17.00,15|17}\r\n'
        '"Test, Zoë",4103,1,ML,EX{,|}\r\n'
        '"Absent, Test",4999,4104,ML,{,|}\r\n'
        '"Student, Test",5000,,ML,{,|}\r\n'
    ),
    "Moodle": (
        'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)",'
        '"Feedback comments"\n'
        '"Participant 701","Test One",Submitted,{|"100"},"100,00",-,"Two\nlines, ""quoted"""\n'
        '"Participant 702","Test One",Submitted,{|"42,5"},"50,00",-,\n'
    ).replace('"100"}', "100}"),
    "Blackboard": (
        '"Last Name","First Name","Username","Total [Total Pts: up to 5 Score] |1","HW 1 '
        '[Total Pts: 5 Score] |448812"\n'
        '"One","Test","T_ONE","",{""|"5"}\n'
        '"Two","Test","0042","",{"Needs Grading"|"4.25"}\n'
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,HW 1 Points Grade <Numeric MaxPoints:30>,"
        "End-of-Line Indicator\n"
        "#0012345,#tone,One,Test,{|30},#\n"
        "#0012346,#ttwo,Two-Part,Test,{|25.5},#"
    ),
}


def before_and_after(export):
    return [re.sub(r"\{([^{}|]*)\|([^{}]*)\}", side, export) for side in (r"\1", r"\2")]


@pytest.mark.parametrize("platform", EXPORTS)
def test_only_the_marks_change(grade, platform):
    before, after = before_and_after(EXPORTS[platform])
    Path("export.csv").write_bytes(before.encode())
    source, files, _ = LAYOUTS[platform]
    done = grade(files, "--gradebook", "export.csv", source=source)
    assert Path("out/gradebook.csv").read_bytes().decode() == after
    if platform == "Canvas":
        assert done.results["unmatched_students"] == ["Absent, Test (4999)"]
        assert done.students["4104"]["attention"] == ["is not in export.csv"]
    if platform == "Brightspace":
        assert "by name alone" in done.students["51234"]["attention"][0]


def test_blackboards_tab_separated_export_comes_back_as_csv(grade):
    before, after = before_and_after(EXPORTS["Blackboard"])
    Path("export.xls").write_bytes(before.replace('",', '"\t').encode("utf-16"))
    source, files, _ = LAYOUTS["Blackboard"]
    grade(files, "--gradebook", "export.xls", source=source)
    assert Path("out/gradebook.csv").read_text(encoding="utf-8-sig") == after


def test_an_ambiguous_column_names_the_candidates(grade, run):
    Path("export.csv").write_text(
        "Student;ID;Section;HW 1 (55);HW 10 (56)\nPoints Possible;;;7,5;1\nA;a;x;;\n"
    )
    write_files(Path("class"), {"a.py": NATURAL_LOG})
    refused = run("grade", "class", "--out", "out", "--gradebook", "export.csv")
    assert refused.code == 2 and all(
        w in refused.err for w in ("HW 1 (55)", "HW 10 (56)", "--gradebook-column")
    )
    grade({}, "--gradebook", "export.csv", "--gradebook-column", "hw 1")
    assert Path("out/gradebook.csv").read_text().endswith("A;a;x;6,38\n")


def test_two_students_with_one_name_are_not_matched(grade):
    Path("export.csv").write_text("Username,Name,HW Points Grade\n#a,Test One,\n#b,Test One,\n")
    source, files, _ = LAYOUTS["Brightspace"]
    done = grade(files, "--gradebook", "export.csv", source=source)
    assert Path("out/gradebook.csv").read_text() == Path("export.csv").read_text()
    assert done.students["51234"]["attention"] == ["is not in export.csv"]


def test_a_roster_joins_brightspace_to_its_gradebook(grade):
    Path("roster.csv").write_text("id,username\n51234,tone\n51235,ttwo\n51236,absent\n")
    Path("export.csv").write_text(
        "Username,HW Points Grade,End-of-Line Indicator\n#ttwo,,#\n#tone,,#\n#absent,,#\n"
    )
    source, files, _ = LAYOUTS["Brightspace"]
    done = grade(files, "--roster", "roster.csv", "--gradebook", "export.csv", source=source)
    assert Path("out/gradebook.csv").read_text().splitlines()[1:] == [
        "#ttwo,8.5,#",
        "#tone,10,#",
        "#absent,0,#",
    ]
    assert done.students["51236"]["status"] == "no submission"


EASILY_CONFUSED = {
    "numbers from two systems": (
        {"one.ipynb": GOOD, "two.ipynb": POOR},
        "id,username,name\n1,one,Test One\n2,two,Test Two\n",
        "Identifier,Full name,Grade\nParticipant 2,Test One,{|10}\nParticipant 1,Test Two,{|8.5}\n",
    ),
    "ids that are also group numbers": (
        {"1.ipynb": GOOD, "2.ipynb": POOR},
        "",
        "id,group,HW\n1,2,{|10}\n2,1,{|8.5}\n3,1,\n",
    ),
    "groups told apart by a dot": (
        {
            "G 1.11_1_assignsubmission_file/a.ipynb": GOOD,
            "G 11.1_2_assignsubmission_file/a.ipynb": POOR,
        },
        "",
        "Identifier,Group,Grade\nParticipant 7,G 1.11,{|10}\nParticipant 8,G 11.1,{|8.5}\n",
    ),
    "a namesake from another section": (
        {"onetest_4999_880001_hw.ipynb": POOR, "twotest_4102_880002_hw.ipynb": GOOD},
        "",
        'Student,ID,HW (55)\n"One, Test",4101,9\n"Two, Test",4102,{|10}\n',
    ),
    "a student in two sections": (
        {"one.ipynb": GOOD},
        "username,name,section\none,Test One,Lecture\none,Test One,Lab\n",
        "Username,HW\none,{|10}\n",
    ),
    "columns in another order": (
        {"4101.ipynb": GOOD},
        "",
        "HW (55),ID,Student\n20,,Points Possible\n{|20},4101,Test One\n",
    ),
    "files named after people": (
        {"Test One.ipynb": GOOD},
        "",
        'Student,ID,HW (55)\n"One, Test",4101,{|10}\n',
    ),
}


@pytest.mark.parametrize("case", EASILY_CONFUSED)
def test_each_mark_goes_to_its_owner(grade, case):
    files, roster, export = EASILY_CONFUSED[case]
    before, after = before_and_after(export)
    write_files(Path(), {"roster.csv": roster, "export.csv": before})
    done = grade(files, "--gradebook", "export.csv", *["--roster", "roster.csv"] * bool(roster))
    assert Path("out/gradebook.csv").read_text() == after
    assert len(done.totals) == len(files)


def test_a_team_shares_its_marks_but_a_tutorial_group_does_not(grade):
    Path("roster.csv").write_text(
        "ID,Name,Group\n4101,Test One,Team 2\n4102,Test Two,Team 2\n4103,Test Three,Tuesday\n"
        "4104,Test Four,Tuesday\n"
    )
    files = {"team2_4101_880021_hw.ipynb": GOOD, "threetest_4103_880022_hw.ipynb": POOR}
    assert grade(files, "--roster", "roster.csv").totals == {
        "4101": 10,
        "4102": 10,
        "4103": 8.5,
        "4104": 0,
    }


ROSTER = (
    "id,name,submitted\nearly,Zoë Test,2027-03-15 23:59:30\nlate,B,2027-03-16 00:01\n"
    "later,C,2027-03-17 12:00\nexcused,D,2027-03-17 12:00\n007,E,\n"
)
CLASS = {f"{name}.py": RIGHT for name in ("early", "late", "later", "excused")}
LATENESS = (
    "--roster",
    "roster.csv",
    "--due",
    "2027-03-15 23:59",
    "--late-penalty",
    10,
    "--extensions",
    "extensions.csv",
)
SAVED_AS = {
    "clean": str.encode,
    "bom_crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel_europe": lambda text: ("sep=;\n" + text.replace(",", ";").replace("0.5", "0,5")).encode(
        "cp1252"
    ),
    "titled_tabs": lambda text: (
        "Class list\n\n"
        + text.replace(",", "\t").upper().replace("ZOË TEST", "Zoë Test")
        + "\t\t\n"
    ).encode("utf-16"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_lateness_and_adjustments_rerun_no_code(grade, save):
    grade(CLASS)
    Path("roster.csv").write_bytes(save(ROSTER))
    Path("extensions.csv").write_bytes(save("student,due\nexcused,17 March 2027\n"))
    Path("changes.csv").write_bytes(
        save("student,exercise,points,comment\nearly,entropy,-0.5,Copied\nlate,,0.5,Bus strike\n")
    )
    done = grade({}, *LATENESS, "--adjustments", "changes.csv")
    assert "4 unchanged" in done.out
    assert done.totals == {"early": 9.5, "late": 9.5, "later": 8, "excused": 10, "007": 0}
    assert done.students["early"]["name"] == "Zoë Test"
    assert "bus strike" in Path("out/feedback/late.html").read_text(encoding="utf-8").lower()


def test_adjustments_survive_a_regrade(grade):
    Path("changes.csv").write_text("student,exercise,points,comment\na,entropy,9,Nearly right\n")
    assert grade({"a.py": NATURAL_LOG}, "--adjustments", "changes.csv").totals == {"a": 10}
    again = grade({"a.py": NATURAL_LOG + "# again"})
    assert again.totals == {"a": 10} and "Nearly right" in again.exercise("a")["message"]


def test_canvas_marks_lateness_without_a_time(grade):
    source, files, _ = LAYOUTS["Canvas"]
    done = grade(files, "--due", "2027-03-15", "--late-penalty", 20, source=source)
    assert (done.totals["4101"], done.totals["4102"]) == (10, 6.8)
    assert "counted as one day late" in done.students["4102"]["attention"][0]


@pytest.mark.parametrize(
    ("flag", "text", "words"),
    [
        (
            "--extensions",
            "student,due\na,03/04/2027\n",
            "line 2: '03/04/2027' could be 04 March or 03 April",
        ),
        ("--extensions", "student,due\na,Friday\n", "not a full date"),
        ("--extensions", "student,days\nnobody,2\n", "'nobody' is not a student"),
        ("--adjustments", "student,exercise,points\na,entrpy,1\n", "Did you mean 'entropy'"),
        ("--adjustments", "student,exercise,points\na,entropy,one\n", "'one' is not a number"),
        (
            "--adjustments",
            "student,exercise,points,comment\na,entropy,1,5,Good\n",
            "more cells than headings",
        ),
        ("--adjustments", "student,exercise\na,entropy\n", "it needs the columns"),
        ("--roster", "colour,size\nred,1\n", "no header row"),
        ("--roster", "PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_doubtful_file_stops_the_run_and_says_why(run, flag, text, words):
    write_files(Path(), {"class/a.py": RIGHT, "given.csv": text})
    done = run("grade", "class", "--out", "out", "--due", "2027-03-15", flag, "given.csv")
    assert done.code == 2 and words in done.err
