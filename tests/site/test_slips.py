"""What `make site` tells a lecturer before Sphinx starts, on the chapter that `new` writes."""

import json
import re
import runpy
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest

from autograder.author.starter import CONTENTS_LINES, write_chapter
from web.extension.edition.slips import slips_in
from web.extension.prose import inline
from web.extension.quiz import read_quiz
from web.extension.slides.page import deck_html

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/own-chapter.md").read_text(encoding="utf-8")
LESSON, QUIZ, DECK = "chapters/own.ipynb", "chapters/quizzes/own.yml", "chapters/slides/own.md"
EXERCISES, PROBLEMS = "solutions/own.py", "solutions/own_problems.py"


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    book = tmp_path_factory.mktemp("starter")
    write_chapter(book / "solutions", "own")
    (book / "_toc.yml").write_text(f"parts:\n  - chapters:\n{CONTENTS_LINES.format(name='own')}")
    return book


@pytest.fixture
def book(starter, tmp_path):
    return Path(shutil.copytree(starter, tmp_path / "book"))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def edit_figure(book, **changes):
    notebook = json.loads((book / LESSON).read_bytes())
    [cell] = [cell for cell in notebook["cells"] if "mystnb" in cell["metadata"]]
    cell |= changes
    (book / LESSON).write_text(json.dumps(notebook))


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.S)[1]


def test_a_new_chapter_has_no_slip_and_its_figure_is_on_a_slide_without_being_run(book):
    assert slips_in(book) == []
    deck = deck_html(book / LESSON, "A course", "own.html", [])
    [picture] = re.findall(r'<img src="data:image/png;base64,([^"]+)" alt="The error falls', deck)
    assert b64decode(picture).startswith(b"\x89PNG")


def test_the_manuals_figure_quiz_and_dollar_work(book):
    edit_figure(book, metadata=json.loads(example("json")))
    (book / QUIZ).write_text(example("yaml"))
    (book / DECK).write_text("## One\n@figure my-plot\n## Two\n@quiz median")
    assert slips_in(book) == []
    [item] = read_quiz(book / QUIZ)
    assert {o["text"]: o["right"] for o in item["options"]} == {"2": True, "4": False}
    assert inline(re.search("`(from .*?)`", MANUAL)[1]) == "from $5 to $20"


@pytest.mark.parametrize("text", ["1000", "0.50", "No", "2027-02-30", "null"])
def test_an_option_stays_as_it_was_typed(book, text):
    edit(book / QUIZ, "It stays the same", text)
    assert slips_in(book) == []
    assert [o["text"] for o in read_quiz(book / QUIZ)[0]["options"] if o["right"]] == [text]


def test_all_the_slips_are_reported_in_one_go_with_no_traceback(book, monkeypatch):
    edit(book / QUIZ, "      right: true\n", "")
    edit(book / QUIZ, "why: That would", "wyh: That would")
    edit(book / DECK, "Notes (1 min)", "Notes (1 minute)")
    edit(book / DECK, "@output misses:", "@output mises:")
    edit(book / DECK, "@quiz slowest", "@quiz fastest")
    edit(book / DECK, "own_by_hand", "own_by_foot")
    edit(book / PROBLEMS, "Scoring a guess", "Gone")
    (book / "_config.yml").write_text("shedule: {}")
    monkeypatch.chdir(book)
    with pytest.raises(SystemExit) as stopped:
        runpy.run_module("web.extension.edition")
    said = stopped.value.code
    assert re.findall(rf"^{QUIZ}:(\d+)", said, re.M) == ["1", "7", "8"]
    assert len(re.findall(rf"^{DECK}:\d+", said, re.M)) == 4
    assert "Did you mean schedule?" in said and 'section="Gone"' in said


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (QUIZ, "The mean does,", "The mean: it does,", "own.yml:7: .*single quotes"),
        (QUIZ, "- text: It rises by an", "  text: It rises by an", "own.yml:8: .*second `text`"),
        (QUIZ, "It stays the same", "[1, 2]", "own.yml:3: Put 'single quotes'"),
        (QUIZ, "right: true", "right: ture", "own.yml:4: Write `right: true`"),
        (QUIZ, "right: true", "right: 'false'", "own.yml:1: No option"),
        (QUIZ, "12 minutes", "an hour", "own.yml:8: .*same as an earlier"),
        (QUIZ, "options:", "choices:", "own.yml:1: .*needs `options`"),
        (LESSON, "{quiz} own", "{quiz} won", "won.yml: There is no such file"),
        (LESSON, '"cells"', "cells", "own.ipynb: This cannot be read"),
        (LESSON, '"caption"', '"captoin"', "`import matplotlib.* needs metadata of this shape"),
        (DECK, "## Your turn", "## Your turn\nWords", "slide to itself"),
        (DECK, "@formula", "$$\n@formula", "never closed"),
        (PROBLEMS, "The best guess", "Best", r'"Best" \(own_in_words\).*\n  The best guess\n'),
        (EXERCISES, "Scoring a guess", "Scores", r'"Scores" \(own_error\).*\n  Scoring a guess\n'),
        (EXERCISES, 'their mean."', 'their mean.", section="Means"', r'"Means" \(own_error\)'),
        (EXERCISES, "own.html", "won.html", "won.html.* names no page"),
        (EXERCISES, "import numpy", "import nmupy", "Cannot load solutions/own.py"),
        ("_toc.yml", "own_workbook", "own_wrkbook", "no page called chapters/own_wrkbook"),
        ("_toc.yml", "own\n", "onw\n", r"Did you mean chapters/own\?"),
    ],
)
def test_a_slip_is_named(book, file, old, new, message):
    edit(book / file, old, new)
    assert re.search(message, "\n".join(slips_in(book)), re.S)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (LESSON, "## Scoring a guess", "### 1. Scoring a *Guess*"),
        (LESSON, "## Summary", r"````text\n```{quiz} example\n```\n````"),
        (EXERCISES, "chapters/own.html", "https://example.org/notes.html"),
        ("_toc.yml", "- {file: chapters/own_problems_workbook, title: Problems}", ""),
    ],
)
def test_what_is_sound_is_no_slip(book, file, old, new):
    edit(book / file, old, new)
    assert slips_in(book) == []


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"metadata": {"name": "own-errors"}}, '{"mystnb": {"figure": {"name":'),
        ({"outputs": []}, "Run the lesson"),
    ],
)
def test_a_figure_that_is_not_found_gets_its_remedy(book, changes, advice):
    edit_figure(book, **changes)
    [slip] = slips_in(book)
    assert slip.startswith(DECK) and advice in slip


def test_the_lesson_runner_says_in_one_line_what_to_install(starter):
    without_libraries = [sys.executable, "-I", "-S", ROOT / "scripts/run_lessons.py"]
    done = subprocess.run([*without_libraries, starter / LESSON], capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and line.endswith('pip install -c constraints.txt ".[book]"')
