"""The class report and the feedback pages."""

import re
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.samples import (
    CELLS,
    CONDITIONAL,
    ENTROPY,
    GAIN,
    IMPORTS,
    NATURAL_LOG,
    ONLY_ENTROPY,
    RATIO,
    RIGHT,
    entropy_that_first,
    markdown,
    notebook,
)

LOG = ENTROPY.replace("log2", "log")
UNWEIGHTED = """def conditional_entropy(feature, labels):
    return np.mean([entropy(labels[feature == v]) for v in set(feature)])"""
GAIN_UNWEIGHTED = """def information_gain(feature, labels):
    return entropy(labels) - np.mean([entropy(labels[feature == v]) for v in set(feature)])"""
HOSTILE = [
    "<script>alert(1)</script>",
    "=SUM(A1)",
    "../../escape",
    "con",
    "Case",
    "case",
    "x" * 300,
]


def page_of(student):
    return BeautifulSoup(Path(f"out/feedback/{student}.html").read_bytes(), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def report_section(title):
    report = Path("out/report.html").read_text(encoding="utf-8")
    [part] = [part for part in report.split("<h2>") if part.startswith(title)]
    return BeautifulSoup(part, "html.parser")


def test_users_text_stays_text(grade, tmp_path):
    Path("roster.csv").write_text("id,name\n" + "".join(f"{text},{text}\n" for text in HOSTILE))
    Path("changes.csv").write_text(
        "student,exercise,points,comment\n=SUM(A1),entropy,0,<script>alert(2)</script>\n"
    )
    work = f"{IMPORTS}\n" + entropy_that_first(
        "raise ValueError('</pre><script>alert(3)</script>')"
    )
    done = grade(
        {"=SUM(A1)/<script>alert(4).py": work, "@b/=1+1.pdf": ""},
        "--roster",
        "roster.csv",
        "--adjustments",
        "changes.csv",
    )
    assert set(done.students) == {*HOSTILE, "@b"}
    pages = list(Path("out/feedback").iterdir())
    assert len({page.name.lower() for page in pages}) == len(done.students)
    for page in [*pages, Path("out/report.html")]:
        assert "<script>alert" not in page.read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(3)" in Path("out", done.students["=SUM(A1)"]["feedback"]).read_text(
        encoding="utf-8"
    )
    assert not [
        cell for row in done.rows for cell in row.values() if cell.startswith(tuple("=+-@"))
    ]
    assert not [name for name in zipfile.ZipFile("out/feedback.zip").namelist() if "/" in name]
    assert not list(tmp_path.parent.glob("escape*"))


def test_the_report_groups_mistakes(grade):
    odd = ONLY_ENTROPY.replace("return -np.sum(p * np.log2(p))", "return len(labels) * p.max()")
    grade(
        {
            "a.py": NATURAL_LOG,
            "b.py": NATURAL_LOG,
            "c.py": odd,
            "d.py": odd.replace("labels", "y"),
            "e.py": RIGHT,
            "f.ipynb": "",
        },
        "--site=https://example.org/course",
    )
    named, unnamed = report_section("Commonest"), report_section("Wrong answers")
    assert "f.ipynb is empty" in words(report_section("Who needs"))
    assert words(named).count("natural logarithm") == 1 and "2 students" in words(named)
    assert named.find(href="https://example.org/course/chapters/entropy.html#surprise")
    assert words(unnamed).count("p.max()") == 1 and "2 students" in words(unnamed)
    assert all(report_section("Students").find(href=f"feedback/{name}.html") for name in "abcdef")
    assert "np.log(p)" in Path("out/feedback/a.html").read_text(encoding="utf-8")


def test_a_mistake_counts_students_across_exercises_and_behind_follow_through(grade):
    work = {
        "first": [ENTROPY, UNWEIGHTED, GAIN],
        "second": [ENTROPY, CONDITIONAL, GAIN_UNWEIGHTED],
        "twice": [ENTROPY, UNWEIGHTED, GAIN_UNWEIGHTED],
        "behind": [LOG, UNWEIGHTED, GAIN],
        "log": [LOG, CONDITIONAL, GAIN],
        "log_too": [LOG, CONDITIONAL, GAIN],
        "odd": [LOG, CONDITIONAL, GAIN.replace("entropy(labels) -", "entropy(labels) ** 3 -")],
    }
    done = grade({f"{who}.ipynb": notebook(IMPORTS, *cells, RATIO) for who, cells in work.items()})
    entries = {words(entry) for entry in report_section("Commonest").select(".entry")}
    [unweighted] = [entry for entry in entries if "unweighted average" in entry]
    [log] = [entry for entry in entries if "natural logarithm" in entry]
    assert unweighted.startswith("4 students") and log.startswith("4 students")
    assert "conditional_entropy (3)" in unweighted and "information_gain (2)" in unweighted
    assert report_section("Wrong answers").find(href="feedback/odd.html#information_gain")

    alone, behind = (done.exercise(who, "conditional_entropy") for who in ("first", "behind"))
    call, result = alone["message"].splitlines()[1:3]
    assert behind["score"] == alone["score"] and behind["mistake"] == "unweighted"
    for text in (call.strip(), result.partition(", ")[2], "an unweighted average"):
        assert text in words(page_of("behind").find(id="conditional_entropy"))
    assert "returned" not in behind["message"]


def test_a_group_is_described_by_what_its_answers_share(grade):
    work = {
        "a.py": ONLY_ENTROPY.replace("-np.sum", "-3 * np.sum"),
        "b.py": ONLY_ENTROPY.replace("-np.sum", "-7 * np.sum"),
        "c.ipynb": notebook(IMPORTS, ENTROPY.replace("):", ")")),
        "d.ipynb": notebook(IMPORTS, ENTROPY.replace("p = ", "p = = ")),
        "e.py": entropy_that_first("raise ValueError('one')"),
        "f.py": entropy_that_first("raise ValueError('two')"),
    }
    grade(work, "--exercise", "entropy")
    named = words(report_section("Commonest"))
    assert named.count("2 students") == 2 and "constant factor" in named and "syntax" in named
    assert not re.search(r"times|ipynb|line", named)
    shared = report_section("Wrong answers").pre.text
    assert shared.splitlines()[1:] == ["raised ValueError"]


def test_code_has_the_cell_and_the_line_numbers_that_messages_cite(grade):
    helper = "x = 1\n\ndef share(y):\n    return y.nothing"
    answer = "\n\n# Mine\ndef entropy(labels):\n\n    return share(labels)"
    done = grade(
        {
            "a.ipynb": notebook(markdown("Title"), helper, answer),
            "b.py": f"{helper}\n{answer}",
            "c.ipynb": notebook(IMPORTS, "\n" + ENTROPY.replace("p = ", "p = = ")),
        },
        "--exercise",
        "entropy",
    )

    def lines(student):
        return {
            f"{figure.figcaption.text}, line {line['data-line']}: {line.text.strip()}"
            for figure in page_of(student).select("figure")
            for line in figure.select("span")
        }

    for student in "ab":
        cited = set(re.findall(r"  at (.*)", done.exercise(student)["message"]))
        assert len(cited) == 2 and cited < lines(student)
    assert "c.ipynb, cell 2, line 3" in done.exercise("c")["message"]
    assert any(line.startswith("c.ipynb, cell 2, line 3: p = =") for line in lines("c"))


def test_a_page_names_the_assignment_and_says_what_failed_code_cost(grade):
    began = datetime.now()
    grade(
        {
            "a.ipynb": notebook("1 / 0", IMPORTS, ENTROPY.replace("):", ")"), *CELLS[2:]),
            "b.ipynb": notebook(*CELLS)[:200],
        }
    )
    for name in ("report.html", "feedback/a.html"):
        heading = words(BeautifulSoup(Path("out", name).read_bytes(), "html.parser").main.p)
        dates = [f"graded on {day.day} {day:%B %Y}" for day in (began, datetime.now())]
        assert heading.startswith("out") and heading.endswith(tuple(dates))
    harmless, costly = map(words, page_of("a").select("li"))
    assert "ZeroDivisionError" in harmless and "No exercise" in harmless
    assert "Syntax error" in costly and "why entropy lost points" in costly
    unreadable = words(page_of("b").main)
    assert "cut short" in unreadable and "download it again" in unreadable
    assert "JSON" not in unreadable


def test_a_page_adds_up_after_adjustments(grade):
    Path("changes.csv").write_text(
        "student,exercise,points,comment\na,entropy,1.5,Fair\nb,,2,Neat\nc,,-1,Untidy\n"
    )
    grade({"a.py": NATURAL_LOG, "b.py": NATURAL_LOG, "c.py": RIGHT}, "--adjustments", "changes.csv")
    assert words(page_of("a").select_one(".figures")) == "10 / 10 points 4 / 4 exercises right"
    assert words(page_of("a").find(id="entropy")).startswith("✓ entropy 2 / 2")
    for student, expected in (("b", ["8.5", "+1.5", "10"]), ("c", ["10", "-1", "9"])):
        assert [cell.text for cell in page_of(student).select(".sum td")] == expected
    assert "+2" not in words(page_of("b").main)


@pytest.mark.parametrize("site", ["", "https://example.org/"])
def test_lessons_are_named_always_and_linked_only_with_a_site(grade, monkeypatch, site):
    monkeypatch.delenv("AUTOGRADER_SITE", raising=False)
    grade({"a.py": NATURAL_LOG}, *(["--site", site] if site else []))
    for page in (page_of("a"), report_section("Commonest")):
        links = [a["href"] for a in page.select("a") if not a["href"].startswith("feedback/")]
        assert links == ([f"{site}chapters/entropy.html#surprise"] if site else [])
        assert "Surprise" in words(page)
