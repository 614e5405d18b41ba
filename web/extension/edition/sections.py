"""Each `section=` of a published question must name a heading of its lesson."""

from collections.abc import Collection, Iterator
from pathlib import Path

from docutils.nodes import make_id
from sphinx.application import Sphinx
from sphinx.util import logging

from autograder.author.chapter import Chapter
from autograder.author.contents import chapters_of
from autograder.author.course import Course
from autograder.author.generate import listed_course

from ..published import published
from .pages import read_page, source_of


def stale_sections(book: Path, course: Course, pages: Collection[str]) -> Iterator[str]:
    for chapter in course.chapters:
        place = f"solutions/, chapter {chapter.name}"
        own = f"chapters/{chapter.name.removesuffix('_problems')}"
        page = chapter.lesson.lstrip("/").removesuffix(".html") or own
        if not (named := _sections_named(chapter)):
            continue
        if not (lesson := source_of(book, page)):
            if chapter.lesson and page.startswith("chapters/"):
                yield f'{place}: lesson="{chapter.lesson}" names no page of the book.'
            continue
        if page not in pages or not (headings := read_page(lesson).headings.values()):
            continue
        known = set(map(_anchor, headings))
        lines = [
            f'{place}: section="{section}" ({", ".join(names)}) is no heading of its lesson.'
            for section, names in named.items()
            if _anchor(section) not in known
        ]
        if lines:
            listed = "".join(f"\n  {heading}" for heading in headings)
            yield "\n".join([*lines, f"The headings of {page}{lesson.suffix} are:{listed}"])


def _anchor(heading: str) -> str:
    return make_id(heading) or heading.casefold()  # There is no id for a heading in Greek, say.


def _sections_named(chapter: Chapter) -> dict[str, dict[str, None]]:
    """With the questions that name each, themselves or in a mistake."""
    uses = [(question.section, question.name) for question in chapter.questions]
    uses += [
        (mistake.section.removeprefix(f'{chapter.title}, "').removesuffix('"'), exercise.name)
        for exercise in chapter.exercises
        for mistake, _ in exercise.mistakes
    ]
    named: dict[str, dict[str, None]] = {}
    for section, name in uses:
        if section:
            named.setdefault(section, {})[name] = None
    return named


def warn(app: Sphinx) -> None:
    """For a build that was started without make."""
    book, pages = Path(app.srcdir).resolve(), published(app).pages
    course = listed_course(book / "solutions", chapters_of(pages))
    for fault in stale_sections(book, course, pages):
        logging.getLogger(__name__).warning(fault)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", warn)
