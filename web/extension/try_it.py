"""Let the reader of a lesson guess before seeing an answer, and edit and run its cells.

The markup is empty elements and wrappers, which web/src/lesson brings to life. So without the
bundle or without JavaScript, the lesson is all there to read.
"""

import json
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from autograder.model.version import WHEEL
from autograder.student.lesson_cell import runnable_cells

from . import explorers
from .markup import raw
from .predictions import mark_answers


def is_lesson(app: Sphinx, page: str) -> bool:
    is_notebook = page in app.env.found_docs and Path(app.env.doc2path(page)).suffix == ".ipynb"
    return is_notebook and not page.endswith("_workbook")


def mark_cells(app: Sphinx, tree: nodes.document) -> None:
    """Cells are tried as a lesson is read, so a later build tries only those that have changed."""
    if not is_lesson(app, app.env.docname):
        return
    cells = json.loads(Path(app.env.doc2path(app.env.docname)).read_bytes())["cells"]
    runnable = runnable_cells(cells)
    for source in list(tree.findall(nodes.container)):
        if source.get("nb_element") != "cell_code_source":
            continue
        number, data = source.parent["cell_index"], ""
        if number in runnable:
            code = "".join(cells[number]["source"])
            cell = {"code": code, "earlier": runnable[number], "wheel": f"_static/{WHEEL}"}
            data = f' data-run="{escape(json.dumps(cell))}"'
        source.append(raw(f"<lesson-cell{data}></lesson-cell>"))


def mark_predictions(app: Sphinx, tree: nodes.document, page: str) -> None:
    if is_lesson(app, page):
        mark_answers(tree, Path(page).name)


def load_bundle(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    if is_lesson(app, page) and (explorers.BUNDLES / "lesson.js").exists():
        # Not deferred: an answer must be hidden before it is first drawn, or the page would jump.
        app.add_js_file("lesson.js")
        app.add_css_file("lesson.css", priority=700)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_cells)
    # After folds.py, which puts new nodes in the place of some that an answer may hold.
    app.connect("doctree-resolved", mark_predictions, priority=600)
    app.connect("html-page-context", load_bundle)
