"""Fit each workbook to this edition, in its page and in its download."""

from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from autograder.author.contents import chapters_of
from autograder.model.files import write_atomically

from .helpers import offer_helpers
from .published import published

HAS_CHECKER = "try:\n    from autograder import problem\n"
HAS_QUESTIONS = "try:\n    from autograder.student.installed import require\n\n    require({})\n"


def fitted(app: Sphinx, page: str, text: str) -> Any:
    [chapter] = chapters_of([page])
    notebook = nbformat.reads(text, as_version=4)
    offer_helpers(notebook, chapter, published(app).helpers)
    return notebook


def fit_page(app: Sphinx, page: str, source: list[str]) -> None:
    if published(app).questions_in(page):
        source[0] = nbformat.writes(fitted(app, page, source[0]))


def fit_downloads(app: Sphinx, error: Exception | None) -> None:
    """A checker from another edition, or from before a chapter was added, is installed again."""
    if error:
        return
    folder = Path(app.outdir, "notebooks")
    for page in app.env.found_docs:
        if questions := published(app).questions_in(page):
            path = folder / f"{Path(page).name}.ipynb"
            notebook = fitted(app, page, path.read_text(encoding="utf-8"))
            names = "".join(f'\n        "{question.name}",' for question in questions) + "\n    "
            for cell in notebook.cells:
                cell.source = cell.source.replace(HAS_CHECKER, HAS_QUESTIONS.format(names))
            nbformat.write(notebook, path)
    for name, content in published(app).files.items():
        write_atomically(folder / name, content)


def setup(app: Sphinx) -> None:
    app.connect("source-read", fit_page, priority=400)
    app.connect("build-finished", fit_downloads, priority=600)  # After downloads.py writes them.
