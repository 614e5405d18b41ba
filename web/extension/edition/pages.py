"""What a page's source says, for pages that Sphinx has not read, or never will."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from myst_parser.mdit_to_docutils.base import compute_unique_slug

SUFFIXES = (".ipynb", ".md")
READER = MarkdownIt().use(dollarmath_plugin).use(front_matter_plugin)
TARGET = re.compile(r"^\(([^\s()]+)\)=\s*(?:^#+ +(.+))?", re.M)
NAMED = re.compile(r"^:?(?:name|label): +(\S+)|\$\$ *\(([^\s()]+)\)", re.M)
GLOSSARY = re.compile(r"^(`{3,}|:{3,})\{glossary\}\n(.*?)^\1", re.M | re.S)


@dataclass(frozen=True)
class Page:
    markdown: str
    title: str
    opening: str  # its first paragraph
    headings: dict[str, str]  # by the anchor that a link gives
    labels: dict[str, str]  # with the words for a link that has none
    terms: set[str]


def is_workbook(page: str) -> bool:
    return page.endswith("_workbook")


def source_of(root: Path, page: str) -> Path | None:
    try:
        return next((path for end in SUFFIXES if (path := root / f"{page}{end}").is_file()), None)
    except OSError:  # a link's address can be too long for a file's name
        return None


def read_page(path: Path) -> Page:
    return _read(path, path.stat().st_mtime_ns)


def _words(inline: Token) -> str:
    return "".join(
        " " if child.type == "softbreak" else child.content
        for child in inline.children or []
        if child.type != "html_inline"
    )


def _markdown_and_figures(path: Path) -> tuple[str, list[str | None]]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if path.suffix != ".ipynb":
        return text, []
    try:
        cells = json.loads(text)["cells"]
        prose = "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        figures = [c["metadata"].get("mystnb", {}).get("figure", {}).get("name") for c in cells]
    except (ValueError, LookupError, TypeError, AttributeError):
        return "", []  # A broken draft that was left out must not stop the build.
    return prose, figures


@cache
def _read(path: Path, version: int) -> Page:
    text, figures = _markdown_and_figures(path)
    tokens, headings, paragraphs = READER.parse(text), dict[str, str](), []
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            anchor = compute_unique_slug(
                SyntaxTreeNode(tokens[place : place + 3]).children[0], headings
            )
            headings[anchor] = _words(tokens[place + 1])
        elif token.type == "paragraph_open" and len(headings) == 1:
            paragraphs.append(tokens[place + 1])
    title = next(iter(headings.values()), path.stem)
    names = [*figures, *(option or formula for option, formula in NAMED.findall(text))]
    labels = {name.lower(): title for name in names if name}
    for name, heading in TARGET.findall(text):
        labels[name.lower()] = _words(READER.parseInline(heading or title)[0])
    entries = "".join(body for _, body in GLOSSARY.findall(text))
    terms = {term.strip().lower() for term in re.findall(r"^\S.*", entries, re.M)}
    opening = next((_words(p) for p in paragraphs if not p.content.startswith(":::")), "")
    return Page(text, title, opening, headings, labels, terms)
