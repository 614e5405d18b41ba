"""Offer each lesson and workbook as a notebook, in the site's notebooks/ folder."""

import os
import re
from html import escape
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from autograder.model.wording import DEFAULT_SITE

from . import slides
from .edition import credit
from .edition.references import unlink_markdown
from .edition.schedule import when
from .markup import raw
from .plain_lesson import plain_lesson
from .questions import is_sheet

ADDRESS = re.compile(r"""https?://[^\s/"\\?#]+(/[^\s"\\?#]*)?""")
# A lesson's pages, by what follows its name, and the words of a link to each.
FAMILY = {
    "": "Read the lesson",
    "_workbook": "Go to the exercises",
    "_problems_workbook": "Go to the problems",
}


def site_address() -> str:
    address = os.environ.get("SITE_URL") or DEFAULT_SITE
    if not ADDRESS.fullmatch(address):
        raise ConfigError(f"SITE_URL is {address!r}. Give one like https://example.org/course/")
    return address.rstrip("/") + "/"


def add_link(app: Sphinx, tree: nodes.document) -> None:
    """Under the title. course.js swaps `data-site` for the address that the reader is really at."""
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    page = app.env.docname
    kind = (
        "sheet" if is_sheet(app, page) else "workbook" if page.endswith("_workbook") else "lesson"
    )
    lesson = re.sub(r"(_problems)?_workbook$", "", page)
    others = "".join(
        f' <a href="{Path(other).name}.html">{words}</a>'
        for ending, words in FAMILY.items()
        if (other := lesson + ending) != page and other in app.env.found_docs
    )
    if slides.has_deck(path):
        others += f' <a href="../slides/{path.stem}.html">Slides</a>'
    links = (
        f'<p class="page-actions"><a class="notebook-link" href="../notebooks/{path.name}" '
        f'download="{path.name}" data-site="{escape(app.config.course_site)}">'
        f"Download this {kind} (.ipynb)</a>{others}</p>"
    )
    next(tree.findall(nodes.section)).insert(1, raw(links))


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site, folder = app.config.course_site, Path(app.outdir, "notebooks")
    folder.mkdir(exist_ok=True)
    for page in app.env.found_docs:
        path = Path(app.env.doc2path(page))
        if path.suffix != ".ipynb":
            continue
        if page.endswith("_workbook"):
            text = path.read_text(encoding="utf-8").replace(DEFAULT_SITE, site)
            notebook = nbformat.reads(text, as_version=4)
        else:
            notebook = plain_lesson(path, site, app.config.html_title, credit(app.config))
        if deadline := when(app.env, page):
            notebook.cells[0].source += f"\n\n**{deadline}**"
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = unlink_markdown(app.env, page, cell.source)
        nbformat.write(notebook, folder / path.name)


def setup(app: Sphinx) -> None:
    app.add_config_value("course_site", site_address(), "env")
    app.connect("doctree-read", add_link)
    app.connect("build-finished", write_notebooks)
    slides.setup(app)
