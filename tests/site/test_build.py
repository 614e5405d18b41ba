"""The build's switches and the PDF, on a book of one workbook."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from jupyter_book.cli.main import main as jupyter_book

from autograder.author.course import load_course
from autograder.author.source import bare_source
from tests.site.html_page import HtmlPage

ROOT = Path(__file__).parents[2]
WORKBOOK = "chapters/entropy_workbook"
CONTENTS = f"""\
format: jb-book
root: index
parts:
  - caption: Exercises
    chapters: [{{file: {WORKBOOK}}}, {{file: progress}}]
"""


def squeezed(text):
    return re.sub(r"\s+", "", text)


def published(site):
    """The text of everything that a visitor could fetch from which a page or notebook is made."""
    for path in site.rglob("*"):
        if path.suffix == ".html":
            yield "".join(HtmlPage(path).texts)
        elif path.suffix in (".ipynb", ".md", ".py", ".txt"):
            yield path.read_text(encoding="utf-8").replace('\\n",\n    "', "").replace('\\"', '"')


def exposed(site, exercises):
    """The exercises whose reference solution can be read on the site."""
    everything = squeezed("".join(published(site)))
    bodies = {e.name: bare_source(e.reference).partition("\n")[2] for e in exercises}
    return [name for name, body in bodies.items() if squeezed(body) in everything]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = tmp_path_factory.mktemp("book")
    for folder in ("chapters", "solutions"):
        shutil.copytree(ROOT / folder, book / folder)
    shutil.copytree(ROOT / "web" / "static", book / "web" / "static")
    shutil.copy(ROOT / "_config.yml", book)
    (book / "_toc.yml").write_text(CONTENTS)
    (book / "index.md").write_text("# Home")
    (book / "progress.md").write_text("# Progress")
    return book


def build(book, **switches):
    """The command runs in this process, because a new one would spend seconds importing Sphinx."""
    env = {"SOLUTIONS": None, "SITE_URL": None, "KEEP_GENERATED": None} | switches
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "web")
        return CliRunner().invoke(jupyter_book, ["build", "-W", "-q", str(book)], env=env)


def built(book, **switches):
    result = build(book, **switches)
    assert result.exit_code == 0, result.output
    return book / "_build" / "html"


def test_the_site_gives_no_solution_away(site_dir):
    assert not exposed(site_dir, load_course(ROOT / "solutions").exercises.values())


def test_switches_take_effect_and_leave_no_trace_in_the_next_build(book):
    exercises = load_course(ROOT / "solutions", ["entropy"]).select(["entropy"])
    notebook = Path("notebooks", "entropy_workbook.ipynb")

    site = built(book, SOLUTIONS="1", SITE_URL="https://example.org/course")
    assert exposed(site, exercises) == [exercise.name for exercise in exercises]
    page = BeautifulSoup((site / f"{WORKBOOK}.html").read_text(encoding="utf-8"), "html.parser")
    assert len(page.select("details.solution:has(> p)")) == len(exercises)
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    assert "conditional_entropy" in index and "in_branch" not in index
    assert 'SITE = \\"https://example.org/course/\\"' in (site / notebook).read_text("utf-8")

    site = built(book)
    assert not exposed(site, exercises)
    assert "Worked solution" not in "".join(published(site))
    assert "in_branch" not in (site / "searchindex.js").read_text(encoding="utf-8")
    assert 'SITE = \\"http://localhost:8000/\\"' in (site / notebook).read_text("utf-8")


def test_without_node_sphinx_searches_all_but_the_solutions(book, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "web")
    monkeypatch.setattr("extension.explorers.BUNDLES", tmp_path / "absent")
    site = built(book, SOLUTIONS="1")
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    assert "searchtools.js" in (site / "search.html").read_text(encoding="utf-8")
    assert index.startswith("Search.setIndex") and "unround" in index and "in_branch" not in index


@pytest.mark.parametrize(
    ("name", "value"),
    [("SOLUTIONS", "yes"), ("SITE_URL", "example.org"), ("SITE_URL", 'http://a"')],
)
def test_a_bad_switch_stops_the_build_and_is_named(book, name, value):
    result = build(book, **{name: value})
    assert result.exit_code != 0
    assert f"{name} is '{value}'" in result.stderr


@pytest.mark.usefixtures("browser")
def test_the_pdf_has_a_cover_contents_and_the_pages(book, tmp_path):
    pdf = tmp_path / "book.pdf"
    subprocess.run([sys.executable, ROOT / "scripts" / "make_pdf.py", built(book), pdf], check=True)
    bookmarks = re.findall(rb"/Title \((.*?)\)", pdf.read_bytes())
    assert {b"Contents", b"Put it to use"} <= set(bookmarks)
    assert b"Progress" not in bookmarks
    assert b"MathJax_Math" in pdf.read_bytes()  # the font shows that formulas were typeset
