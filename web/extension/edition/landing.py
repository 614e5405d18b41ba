"""The roles and directives with which index.md follows the edition."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective, SphinxRole

from .contents import chapters, pages_in_order
from .pages import is_workbook, source_of
from .parts import Piece, counted, link, paragraph, table


def number_of(page: str, otherwise: str = "") -> nodes.inline:
    """Sphinx numbers the chapters only when it has read them all."""
    return nodes.inline("", otherwise, number_of=page)


def fill_in_numbers(app: Sphinx, tree: nodes.document, page: str) -> None:
    for node in tree.findall(nodes.inline):
        if number := app.env.toc_secnumbers.get(node.get("number_of", ""), {}).get(""):
            node[:] = [nodes.Text(".".join(map(str, number)))]


class Course(SphinxRole):
    """{course}`title`, `author`, `first lesson` or `first workbook`."""

    def run(self) -> tuple[list[nodes.Node], list[Any]]:
        if self.text in ("title", "author"):
            words = self.config.html_title if self.text == "title" else self.config.author
            return [nodes.Text(words)], []
        if self.text == "first lesson":
            pages = [chapter.page for chapter in chapters(self.env)]
        elif self.text == "first workbook":
            pages = list(filter(is_workbook, pages_in_order(self.env)))
        else:
            advice = "Choose from: title, author, first lesson, first workbook."
            message = f"The course has no {self.text!r}. {advice}"
            return [], [self.inliner.reporter.error(message, line=self.lineno)]
        return [link(page, f"Open the {self.text}") for page in pages[:1]], []


class FirstSteps(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        if not (found := chapters(self.env)):
            return []
        start = link(found[0].page, "Start with chapter ", number_of(found[0].page, "1"))
        words = f"See all {counted(len(found), 'chapter')}"
        see_all = [nodes.reference("", words, refuri="#the-chapters")] if found[1:] else []
        return [paragraph(start, " ", *see_all, kind="page-actions")]


class ChapterList(SphinxDirective):
    """A subsection for each part, so it must come last in its own section."""

    def run(self) -> list[nodes.Node]:
        shown: list[nodes.Node] = []
        for part, members in groupby(chapters(self.env), lambda chapter: chapter.part):
            rows: list[list[list[Piece]]] = [
                [[number_of(c.page)], [link(c.page)], [c.question]] for c in members
            ]
            listing = table(["", "Chapter", "The question"], rows, "chapter-list")
            if not part:
                shown.append(listing)
                continue
            title = f"Part {part}" if re.match(r"([IVX]+|\d+)\. ", part) else part
            section = nodes.section("", nodes.title("", title), listing)
            section["names"].append(nodes.fully_normalize_name(title))
            self.state.document.note_implicit_target(section, section)
            shown.append(section)
        return shown


class IfKept(SphinxDirective):
    """Its content appears only in an edition that has all the pages named."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    shown_if_kept = True

    def run(self) -> list[nodes.Node]:
        missing = set(self.arguments[0].split()) - self.env.found_docs
        for page in sorted(missing):
            if not source_of(Path(self.env.srcdir), page):
                raise self.error(f"There is no page called {page}.")
        return self.parse_content_to_nodes() if (not missing) == self.shown_if_kept else []


class UnlessKept(IfKept):
    """Its content appears only in an edition that lacks one of the pages named."""

    shown_if_kept = False


class Description(SphinxDirective):
    """The description in _config.yml, or else its own content."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        words = self.config.course_settings.description
        return [paragraph(words)] if words else self.parse_content_to_nodes()


def setup(app: Sphinx) -> None:
    app.add_role("course", Course())
    app.add_directive("first-steps", FirstSteps)
    app.add_directive("chapter-list", ChapterList)
    app.add_directive("if-kept", IfKept)
    app.add_directive("unless-kept", UnlessKept)
    app.add_directive("course-description", Description)
    app.connect("doctree-resolved", fill_in_numbers)
    app.add_css_file("edition.css", priority=650)
