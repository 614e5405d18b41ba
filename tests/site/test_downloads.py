"""The notebooks and the wheel that the site hands out."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.model.version import WHEEL
from web.extension.plain_lesson import plain_markdown

CHAPTERS = Path(__file__).parents[2] / "chapters"
NOTEBOOKS = [path.stem for path in sorted(CHAPTERS.glob("*.ipynb"))]
LESSONS = [name for name in NOTEBOOKS if "_workbook" not in name]
BOOK_MARKUP = re.compile(r"^:::|^:class:|```\{|\{term\}|\]\((?!http)[^)\s]*\.(?:ipynb|md)", re.M)


def download(page, address):
    page.goto(address)
    with page.expect_download() as started:
        page.locator(".page-actions").get_by_role("link", name="Download this").click()
    assert started.value.suggested_filename == f"{Path(address).stem}.ipynb"
    return nbformat.read(started.value.path(), as_version=4)


def sources(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def test_a_workbook_gets_the_address_that_the_reader_is_at(page, site_url):
    notebook = download(page, f"{site_url}chapters/entropy_workbook.html")
    assert f'SITE = "{site_url}"' in sources(notebook, "code")[0]
    assert page.request.get(f"{site_url}_static/{WHEEL}").ok
    assert "importlib" not in page.inner_text("article")


def test_a_downloaded_lesson_runs_in_an_empty_folder(page, site_url, tmp_path):
    # This lesson uses both helper files, Matplotlib and Graphviz.
    notebook = download(page, f"{site_url}chapters/entropy.html")
    assert f"]({site_url}chapters/id3.html)" in "".join(sources(notebook, "markdown"))
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert all(part in outputs for part in ("IG(X1) = 0.3167", "image/png", "image/svg+xml"))
    assert {path.name for path in tmp_path.glob("*.py")} == {"course_data.py", "course_figures.py"}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_notebook_is_offered_in_plain_markdown(site_dir, name):
    page = (site_dir / "chapters" / f"{name}.html").read_text(encoding="utf-8")
    assert f'href="../notebooks/{name}.ipynb"' in page
    notebook = nbformat.read(site_dir / "notebooks" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not BOOK_MARKUP.findall("\n".join(sources(notebook, "markdown")))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_keeps_its_captions_and_loses_its_hidden_checks(site_dir, name):
    lesson = nbformat.read(CHAPTERS / f"{name}.ipynb", as_version=4)
    plain = nbformat.read(site_dir / "notebooks" / f"{name}.ipynb", as_version=4)
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    shown = [cell.source for cell in code if "remove-cell" not in cell.metadata.get("tags", [])]
    assert [text for text in sources(plain, "code") if not text.startswith("%%writefile")] == shown
    captions = [text for text in sources(plain, "markdown") if text.startswith("**Figure.**")]
    assert len(captions) == sum("figure" in cell.metadata.get("mystnb", {}) for cell in code)


def test_no_lesson_needs_a_name_from_a_cell_that_was_left_out(site_dir):
    lessons = [site_dir / "notebooks" / f"{name}.ipynb" for name in LESSONS]
    undefined_names = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821"]
    result = subprocess.run([*undefined_names, *lessons], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("{term}`bits <bit>` of {term}`entropy`", "**bits** of **entropy**"),
        ("[ID3](id3.ipynb#ties)", "[ID3](https://example.org/c/chapters/id3.html#ties)"),
        ("[it](../pages/notation.md)", "[it](https://example.org/c/pages/notation.html)"),
        ("Before\n\n```{explorer} grid\nFlip a cell.\n```\n\nAfter", "Before\n\nAfter"),
        (
            ":::{admonition} Why `x`?\n:class: dropdown question\nAs $a<b$.\n:::",
            "<details>\n<summary><b>Why <code>x</code>?</b></summary>\n\nAs $a<b$.\n\n</details>",
        ),
    ],
)
def test_book_markup_becomes_plain(markup, plain):
    assert plain_markdown(markup, CHAPTERS / "entropy.ipynb", "https://example.org/c/") == plain


def test_the_wheel_holds_the_checker_and_nothing_else(site_dir):
    with zipfile.ZipFile(site_dir / "_static" / WHEEL) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/" not in name]
    assert "autograder/practice/entropy.practice.json" in names
    assert {name.partition("/")[0] for name in names} == {"autograder"}
