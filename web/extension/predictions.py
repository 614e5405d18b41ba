"""Mark what gives away the answer to a "Predict before you run" box.

That is the rest of the box's section, up to the next heading, apart from the code just below the
box, which the reader may need for a guess. A lesson goes on using a result once it has shown it,
so any earlier end would leave the answer in sight.
"""

import hashlib
from itertools import takewhile

from docutils import nodes

from .markup import raw


def part_of(cell: nodes.Node, kind: str) -> nodes.Element | None:
    """A code cell's "source" or "output", unless it is folded away."""
    parts = cell.children if isinstance(cell, nodes.Element) else []
    elements = (part for part in parts if isinstance(part, nodes.Element))
    return next((part for part in elements if part.get("nb_element") == f"cell_code_{kind}"), None)


def is_heading(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section)


def hold_back(box: nodes.Element, name: str) -> None:
    section = box.parent
    rest = list(takewhile(lambda n: not is_heading(n), section[section.index(box) + 1 :]))
    rest = [node for node in rest if not isinstance(node, nodes.Invisible)]
    while rest and part_of(rest[0], "source") and not part_of(rest[0], "output"):
        del rest[0]
    if not rest:
        return
    spans = [rest]
    if part_of(rest[0], "source") and (output := part_of(rest[0], "output")):
        spans = [[output], rest[1:]]
    opening = f'<lesson-guess data-name="{name}"></lesson-guess>'
    for span in filter(None, spans):
        parent = span[0].parent
        start = raw(f'{opening}<lesson-answer data-name="{name}">')
        parent.insert(parent.index(span[0]), start)
        parent.insert(parent.index(span[-1]) + 1, raw("</lesson-answer>"))
        opening = ""


def mark_answers(tree: nodes.document, lesson: str) -> None:
    """A guess is kept under its question's words, so a new question starts with none."""
    names: list[str] = []
    for box in list(tree.findall(nodes.admonition)):
        if "predict" in box["classes"]:
            digest = hashlib.sha256(" ".join(box.astext().split()).encode()).hexdigest()[:8]
            names.append(name := f"{lesson}-{digest}")
            hold_back(box, name if names.count(name) == 1 else f"{name}-{names.count(name)}")
