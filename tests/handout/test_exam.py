"""Printed papers are right, and outlive a second run."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.homework_tools import HOMEWORK
from tests.samples import ROOT

PAPERS, ANSWERS = Path("exam/papers.html"), Path("exam/private/answers.html")
SAMPLE = ROOT / "tests/formats/exam-1"
SUMS = """
from autograder.author import Chapter, Number, Problem, table

code = Chapter("sums", title="Sums")
chapter = Chapter("sums_problems", title="Sums by hand", optional=True)

@code.exercise(points=1, example=(1,))
def twice(x):
    return 2 * x

@chapter.problem(points=2)
def double(rng):
    n = int(rng.integers(1000, 9000))
    return Problem(f"What is twice ${n}$?", Number(2 * n), "Add it to itself.")

chapter.written("why", points=3, prompt="Why?", rubric={"Names the law": 3}, answer="It adds.")
chapter.plot("line", points=1, prompt="Draw it.")
"""


@pytest.fixture
def exam(run):
    Path("solutions").mkdir()
    Path("solutions/sums.py").write_text(SUMS)
    return lambda *options: run("exam", *options)


def edit(old, new):
    assert old in SUMS
    Path("solutions/sums.py").write_text(SUMS.replace(old, new))


def roster(*rows):
    Path("roster.csv").write_text("\n".join(["id,name", *rows]), encoding="utf-8")
    return "--roster", "roster.csv"


def texts(path, selector):
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def numbers():
    return [int(text) for text in texts(PAPERS, ".paper math")]


def answers():
    return [int(text) for text in texts(ANSWERS, ".key td b")]


def everything():
    return {path: path.read_bytes() for path in Path("exam").rglob("*") if path.is_file()}


def test_each_paper_has_its_own_numbers_and_only_the_private_file_has_answers(exam):
    assert "Left out 1 code exercise: twice" in exam("--variants", 5).out
    assert len(set(numbers())) == 5 and answers() == [2 * n for n in numbers()]
    for secret in ("Add it to itself", "Names the law", "It adds"):
        assert secret in ANSWERS.read_text("utf-8") and secret not in PAPERS.read_text("utf-8")
    assert len(texts(PAPERS, ".room.written")) == len(texts(PAPERS, ".room.plot")) == 5
    assert {path.name for path in Path("exam").iterdir()} == {"papers.html", "private"}
    assert sys.platform == "win32" or not ANSWERS.stat().st_mode & 0o077


def test_a_chapter_of_code_leads_to_its_problems(exam):
    assert "Took sums_problems" in exam("--chapter", "sums", "--variants", 1).out
    assert "--chapter with sums_problems" in exam("--exercise", "twice").err
    assert "--variants N" in exam("--out", "other").err and not Path("other").exists()


def test_a_changed_roster_leaves_the_others_papers_alone(exam):
    exam(*roster("007,Made-up <b>Ann</b> & co", "8,Made-up Bo"), "--title", "<i>Mock</i>")
    first, before = texts(PAPERS, ".paper"), everything()
    assert "Made-up <b>Ann</b> & co" in first[0] and "<i>Mock</i>" in first[0]
    assert exam().code == 0 and everything() == before
    done = exam(*roster("1,Made-up Cy", "8,Made-up Bo"))
    assert "No longer on the roster: Made-up <b>Ann" in done.out
    kept, added = texts(PAPERS, ".paper")
    assert kept == first[1] and "Paper 3" in added and len(set(answers())) == 3
    assert texts(Path("exam/papers-from-3.html"), ".paper") == [added]
    exam(*roster("7,Made-up <b>Ann</b> & co"))
    assert texts(PAPERS, ".paper") == [first[0].replace("Id: 007", "Id: 7")]
    assert "8 twice" in exam(*roster("8,Made-up Bo", "8,Made-up Di")).err


def test_a_class_can_share_a_few_versions(exam):
    exam(*roster(*(f"{n},Made-up {n}" for n in range(1, 6))), "--variants", 2)
    first, second, *_ = numbers()
    assert first != second and numbers() == [first, second, first, second, first]


def test_a_change_is_taken_only_when_asked_and_the_old_files_are_kept(exam):
    exam("--variants", 3)
    printed, before = numbers(), everything()
    assert "other questions" in exam("--exercise", "double").err
    edit("Number(2 * n)", "Number(3 * n + 10)")
    assert "--mend" in exam().err and everything() == before
    assert "Papers stay good" in exam("--mend").out
    assert numbers() == printed and answers() == [3 * n + 10 for n in printed]
    edit("What is twice", "Find two times")
    assert "What students see of double has changed" in exam("--mend").out
    assert exam("--overwrite", "--variants", 3).code == 0 and numbers() != printed
    assert Path("exam/private/earlier/1/private/answers.html").read_bytes() == before[ANSWERS]


def test_nothing_of_the_users_is_destroyed(exam):
    Path("exam").mkdir()
    PAPERS.write_text("mine")
    assert "nothing was written" in exam("--variants", 1).err and everything() == {PAPERS: b"mine"}
    assert exam("--variants", 1, "--overwrite").code == 0
    assert Path("exam/private/earlier/1/papers.html").read_text() == "mine"
    ANSWERS.write_text("with my notes")
    assert "has been edited" in exam().err and ANSWERS.read_text() == "with my notes"
    Path("exam/private/exam.json").write_text("[]")
    assert "damaged" in exam().err


def test_a_record_of_the_first_format(exam):
    Path("exam/private").mkdir(parents=True)
    shutil.copy(SAMPLE / "exam.json", "exam/private")
    assert exam("--mend").code == 0
    assert numbers() == json.loads((SAMPLE / "numbers.json").read_bytes())


def test_each_paper_starts_a_new_sheet_when_printed_on_both_sides(exam, browser):
    edit('prompt="Why?"', "prompt=table(range(100, 130), [range(30)] * 70)")
    shutil.copytree(HOMEWORK, "solutions", dirs_exist_ok=True)
    chosen = ("coin", "purest", "screening", "why", "line")
    exam("--variants", 2, *(f"--exercise={name}" for name in chosen))
    page = browser.new_page()
    page.goto(PAPERS.resolve().as_uri())
    page.emulate_media(media="print")
    sides = [paper.locator(".side").count() for paper in page.locator(".paper").all()]
    assert len(sides) == 2 and all(count > 0 and count % 2 == 0 for count in sides)
    assert page.evaluate("document.body.scrollWidth <= document.body.clientWidth + 2")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [40, 40]
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == sum(sides)
    page.close()
