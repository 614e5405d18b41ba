"""Every slip in what a lecturer writes that can be found before Sphinx starts."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from sphinx.errors import ConfigError

from autograder.author.contents import CONTENTS, chapters_of, listed_pages
from autograder.author.course import Course
from autograder.author.generate import listed_course
from autograder.author.problem import DrawnProblem
from autograder.model.errors import InputError
from autograder.model.key import PRACTICE_SUFFIX, read_key

from ..quiz import quiz_file
from ..quiz_faults import faults_in
from ..slides import source as deck
from ..slides.lesson import FIGURE_METADATA, Lesson, metadata_of
from .contents import read_outline
from .decks import deck_faults, quiz_of
from .pages import is_workbook, read_page, source_of
from .sections import stale_sections
from .settings import read_settings, suggestion

FENCES = MarkdownIt().use(colon_fence_plugin).disable("inline")


def slips_in(book: Path) -> list[str]:
    slips: list[str] = []
    for read in (read_settings, read_outline):
        try:
            read(book)
        except ConfigError as error:
            slips.append(str(error))
    pages, course = list[str](), None
    try:
        pages = listed_pages(book / CONTENTS, book)
        course = listed_course(book / "solutions", chapters_of(pages))
        slips += [*_missing(book, pages, course), *stale_sections(book, course, pages)]
    except (InputError, OSError) as error:
        slips.append(str(error))
    for page in pages:
        if not is_workbook(page) and (path := source_of(book, page)):
            slips += _in_page(book, path, _problems(book, path.stem, pages, course))
    return list(dict.fromkeys(slip.replace(f"{book}{os.sep}", "") for slip in slips))


def _missing(book: Path, pages: list[str], course: Course) -> Iterator[str]:
    generated = [f"chapters/{chapter.name}_workbook" for chapter in course.chapters]
    for page in pages:
        path = book / page
        if not (page in generated or path.is_file() or any(path.parent.glob(f"{path.name}.*"))):
            known = {f"{each.parent.name}/{each.stem}" for each in path.parent.glob("*.*")}
            known -= set(pages)
            yield f"In {CONTENTS}, there is no page called {page}.{suggestion(page, known)}"


def _in_page(book: Path, path: Path, problems: list[str]) -> Iterator[str]:
    for name in _quizzes(read_page(path).markdown):
        yield from faults_in(quiz_file(book, name))
    if path.suffix != ".ipynb":
        return
    try:
        lesson = Lesson(path, [])
    except (ValueError, LookupError, TypeError) as error:
        yield f"{path}: This cannot be read as a notebook: {error}"
        return
    for code, cell in lesson.cells:
        if not _has_sound_metadata(cell):
            start, shape = code.partition("\n")[0], f"metadata of this shape:\n  {FIGURE_METADATA}"
            yield f"{path}: The cell that begins `{start}` needs {shape}"
    if (slides := deck.source_of(path)).exists():
        if re.search(rb"(?m)^@quiz\b", slides.read_bytes()):
            yield from faults_in(quiz_of(path))
        yield from deck_faults(lesson, problems)


def _has_sound_metadata(cell: dict[str, object]) -> bool:
    places = [("mystnb",), ("mystnb", "image"), ("mystnb", "figure")]
    *_, figure = found = [metadata_of(cell, *place) for place in places]
    if not all(isinstance(each, dict | None) for each in found):
        return False
    texts = [figure.get("caption"), figure.get("name", "")] if figure else []
    return all(isinstance(text, str) for text in texts)


def _quizzes(markdown: str) -> Iterator[str]:
    """Those that the page shows, and not any in an example of the markup."""
    for token in FENCES.parse(markdown) if "{quiz}" in markdown else []:
        directive, _, name = token.info.strip().partition("}")
        if directive == "{quiz":
            yield name.strip()
        elif directive.startswith("{") and not directive.startswith(("{code", "{if-", "{unless-")):
            yield from _quizzes(token.content)


def _problems(book: Path, lesson: str, pages: list[str], course: Course | None) -> list[str]:
    """The names of a lesson's published problems. None are known if the solutions do not load."""
    names: list[str] = []
    for chapter in (lesson, f"{lesson}_problems"):
        if not course or chapter not in chapters_of(pages):
            continue
        if solved := [q for q in course.questions.values() if q.chapter.name == chapter]:
            names += [question.name for question in solved if isinstance(question, DrawnProblem)]
            continue
        folders = book / "autograder/practice", book / "chapters"
        keys = [key for folder in folders if (key := folder / (chapter + PRACTICE_SUFFIX)).exists()]
        names += read_key(keys[0]).problems if keys else []
    return names
