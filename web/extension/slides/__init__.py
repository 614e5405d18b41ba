"""A deck in slides/ for each lesson that has a source in chapters/slides/. See docs/slides.md."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging

from ..explorers import BUNDLES
from ..published import published
from .page import deck_html
from .source import DeckError, source_of


def has_deck(lesson: Path) -> bool:
    return source_of(lesson).exists() and (BUNDLES / "slides.js").exists()


def write_decks(app: Sphinx) -> list[Any]:
    """A deck has no part of the theme, so Sphinx is given no page to render."""
    problems = [each for key in published(app).keys.values() for each in key.problems.values()]
    for page in sorted(app.env.found_docs):
        lesson = Path(app.env.doc2path(page))
        if lesson.suffix != ".ipynb" or not has_deck(lesson):
            continue
        try:
            html = deck_html(lesson, app.config.html_title, f"../{page}.html", problems)
        except DeckError as error:
            place = f"{source_of(lesson)}:{error.line}"
            logging.getLogger(__name__).warning(str(error), location=place)
            continue
        path = Path(app.outdir, "slides", f"{lesson.stem}.html")
        path.parent.mkdir(exist_ok=True)
        path.write_text(html, encoding="utf-8")
    return []


def setup(app: Sphinx) -> None:
    app.connect("html-collect-pages", write_decks)
