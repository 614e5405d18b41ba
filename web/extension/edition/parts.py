"""Pieces of a page, built as nodes so that a lecturer's text stays text."""

from collections.abc import Iterable, Sequence

from docutils import nodes
from sphinx import addnodes

Piece = str | nodes.Node


def _nodes(pieces: Iterable[Piece]) -> list[nodes.Node]:
    return [piece if isinstance(piece, nodes.Node) else nodes.Text(piece) for piece in pieces]


def paragraph(*pieces: Piece, kind: str = "") -> nodes.paragraph:
    return nodes.paragraph("", "", *_nodes(pieces), classes=kind.split())


def link(page: str, *words: Piece) -> nodes.Node:
    """With no words, it shows the page's title."""
    return addnodes.pending_xref(
        "",
        nodes.inline("", "", *_nodes(words)),
        reftype="myst",
        refdomain="doc",
        reftarget=page,
        reftargetid=None,
        refexplicit=bool(words),
    )


def listed(pieces: Iterable[Piece]) -> list[Piece]:
    return [each for piece in pieces for each in (", ", piece)][1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def table(head: Sequence[str], rows: Iterable[Sequence[list[Piece]]], kind: str) -> nodes.table:
    def row(cells: Iterable[list[Piece]]) -> nodes.row:
        return nodes.row("", *(nodes.entry("", paragraph(*cell)) for cell in cells))

    group = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in head), cols=len(head))
    group += nodes.thead("", row([name] for name in head))
    group += nodes.tbody("", *map(row, rows))
    return nodes.table("", group, classes=["colwidths-auto", kind])
