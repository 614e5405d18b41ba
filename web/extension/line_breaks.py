"""Where a line may break: not between a formula and its punctuation, but within a long path."""

import re

from docutils import nodes
from sphinx.application import Sphinx

BEFORE, AFTER = re.compile(r"[(\[“‘]+\Z"), re.compile(r"\A\S{1,12}")
LONG_WORD = re.compile(r"\S{25}")


def _take(node: nodes.Node | None, pattern: re.Pattern[str]) -> list[nodes.Text]:
    """Cut the pattern out of a text node, and return what was cut."""
    if not (isinstance(node, nodes.Text) and (found := pattern.search(node))):
        return []
    siblings = node.parent.children
    # Text nodes compare as strings, so `index` could find an equal one earlier in the paragraph.
    place = next(place for place, sibling in enumerate(siblings) if sibling is node)
    node.parent[place] = nodes.Text(pattern.sub("", node))
    return [nodes.Text(found[0])]


def bind_punctuation(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A typeset formula is a box, and a browser will break the line on either side of a box."""
    for formula in list(tree.findall(nodes.math)):
        parent = formula.parent
        place = parent.index(formula)
        before = _take(parent[place - 1] if place else None, BEFORE)
        after = _take(parent[place + 1] if place + 1 < len(parent) else None, AFTER)
        if before or after:
            parent[place] = nodes.inline("", "", *before, formula, *after, classes=["unbroken"])


def mark_long_code(app: Sphinx, tree: nodes.document, page: str) -> None:
    for code in tree.findall(nodes.literal):
        if LONG_WORD.search(code.astext()):
            code["classes"].append("breakable")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", bind_punctuation)
    app.connect("doctree-resolved", mark_long_code)
