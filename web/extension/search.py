"""The search page, and the text that web/src/search looks through.

Without the bundle, the site keeps Sphinx's own search.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from . import explorers
from .plain_maths import plain_maths

GLOSSARY = "pages/glossary"
INDEX = "searchindex.js"
OTHER_NAMES = re.compile(r"Also called ([^.]+)\.")
# Boxes and cells that would give an answer away, or that say nothing about the topic.
LEFT_OUT = {"solution", "question", "tag_setup", "tag_hide-input", "toctree-wrapper"}
BLOCKS = (nodes.paragraph, nodes.caption, nodes.title, nodes.term)


def is_bundled() -> bool:
    return (explorers.BUNDLES / "search.js").exists()


def words(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return plain_maths(node.astext())
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    return "" if isinstance(node, nodes.raw) else "".join(map(words, node.children))


def is_left_out(node: nodes.Element) -> bool:
    if node.get("nb_element") == "cell_code_output":
        return not any(node.findall(nodes.caption))
    # A directive that writes its own HTML, such as a quiz, is something to use and not to read.
    has_html = any(isinstance(child, nodes.raw) for child in node.children)
    is_widget = isinstance(node, nodes.container) and has_html and "nb_element" not in node
    return is_widget or not LEFT_OUT.isdisjoint(node["classes"])


def blocks(parent: nodes.Element) -> Iterator[nodes.Element]:
    """The prose and code that a reader sees, as far as the first subsection."""
    folds = 0
    for node in parent.children:
        if isinstance(node, nodes.raw):
            folds += node.astext().count("<details") - node.astext().count("</details")
        elif folds or not isinstance(node, nodes.Element) or is_left_out(node):
            continue
        elif isinstance(node, nodes.figure):
            yield from node.findall(nodes.caption)
        elif isinstance(node, (*BLOCKS, nodes.row, nodes.math_block, nodes.literal_block)):
            yield node
        elif not isinstance(node, nodes.section):
            yield from blocks(node)


def passage(node: nodes.Element) -> str:
    if isinstance(node, nodes.row):
        return " · ".join(filter(None, map(words, node.children))) + "."
    if isinstance(node, nodes.title | nodes.term):
        return re.sub(r"(?<![.?!:])$", ":", words(node))
    return "…" if isinstance(node, nodes.math_block) else words(node)


def kind_of(page: str) -> str:
    if page.startswith("chapters/"):
        return "Workbook" if page.endswith("_workbook") else "Lesson"
    return "Manual" if page.startswith("docs/") else "Reference"


def sections(app: Sphinx, page: str) -> Iterator[dict[str, str]]:
    """The `Section`s of course-text.ts."""
    url = app.builder.get_target_uri(page)
    for number, section in enumerate(app.env.get_doctree(page).findall(nodes.section)):
        heading, *body = blocks(section)
        code = [node for node in body if isinstance(node, nodes.literal_block)]
        yield {
            "url": f"{url}#{section['ids'][0]}" if number else url,
            "kind": kind_of(page),
            "page": words(app.env.titles[page]),
            "heading": words(heading),
            "text": " ".join(passage(node) for node in body if node not in code),
            "code": "\n".join(node.astext() for node in code),
        }


def terms(app: Sphinx) -> Iterator[dict[str, Any]]:
    """The `Term`s of course-text.ts. An entry's last link is to the section that teaches it."""
    if GLOSSARY not in app.env.found_docs:
        return
    tree = app.env.get_and_resolve_doctree(GLOSSARY, app.builder)
    for glossary in tree.findall(addnodes.glossary):
        for entry in glossary.findall(nodes.definition_list_item):
            names = [words(term) for term in entry.findall(nodes.term)]
            meaning = words(entry[-1])
            for listed in OTHER_NAMES.findall(meaning):
                names += re.split(r",? or |, ", listed)
            links = [link.get("refuri", "") for link in entry.findall(nodes.reference)]
            if lessons := [link for link in links if "chapters/" in link]:
                url = posixpath.normpath(f"{posixpath.dirname(GLOSSARY)}/{lessons[-1]}")
                yield {"names": names, "meaning": meaning.rsplit(" See ", 1)[0], "url": url}


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error is None and is_bundled():
        pages = sorted(app.env.found_docs - {GLOSSARY})
        text = {
            "sections": [section for page in pages for section in sections(app, page)],
            "terms": list(terms(app)),
        }
        # A script and not JSON, since a site opened from disk cannot fetch.
        script = f"window.COURSE_TEXT = {json.dumps(text, separators=(',', ':'))};"
        Path(app.outdir, INDEX).write_text(script, encoding="utf-8")


def without_answers(tree: nodes.document) -> nodes.document:
    """For Sphinx's search, which would read folded solutions and a problem's working."""
    tree = tree.deepcopy()
    for node in list(tree.findall(nodes.Element)):
        if isinstance(node, nodes.raw) or (isinstance(node, nodes.container) and is_left_out(node)):
            node.clear()
    return tree


def replace_sphinx_search(app: Sphinx) -> None:
    builder: Any = app.builder
    if is_bundled():
        builder.search = False
    elif feed := getattr(builder, "index_page", None):
        builder.index_page = lambda page, tree, title: feed(page, without_answers(tree), title)


def add_page(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    return [("search", {"title": "Search"}, "course-search.html")] if is_bundled() else []


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("html-collect-pages", add_page)
    app.connect("build-finished", write_index)
