"""The text of one function, and small edits to it. Each line keeps the number that it came with."""

import ast
import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

Lines = Sequence[tuple[int, str]]
_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Attribute, ast.Subscript, ast.List, ast.ListComp)
_MADE_TWICE = {
    "rounding", "function", "comparison", "boundary", "opposite", "operator", "constant", "name",
    "axis", "no_return", "caret", "doubled", "added_up", "item_by_item", "floor_division",
    "stray_one", "swapped", "overwrites", "equals_plus", "not_called", "scale", "for_arrays",
}  # fmt: skip
_TOKEN = re.compile(r"\w+|[^\w\s()]+")
_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Subscript)


@dataclass(frozen=True)
class Edit:
    slip: str
    line: int
    piece: str
    lines: Lines
    also: tuple[int, ...] = ()  # Other lines with the same slip.


class Listing:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.tree = ast.parse(text_of(lines)).body[0]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    @cached_property
    def parameters(self) -> list[str]:
        return [node.arg for node in ast.walk(self.tree) if isinstance(node, ast.arg)]

    @cached_property
    def variables(self) -> list[str]:
        stored = [n.id for n in self.nodes(self.tree, ast.Name) if isinstance(n.ctx, ast.Store)]
        return [name for name in dict.fromkeys([*self.parameters, *stored]) if name != "_"]

    @cached_property
    def phrases(self) -> list[str]:
        """The short expressions that it already uses."""
        texts = map(self.text, self.nodes(self.tree, ast.BinOp | ast.Subscript | ast.Call))
        return sorted(dict.fromkeys(text for text in texts if len(text) < 25), key=len)[:10]

    def nodes(self, top: ast.AST, kind: Any) -> Iterator[Any]:
        return (node for node in ast.walk(top) if isinstance(node, kind))

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def number(self, node: ast.stmt | ast.expr) -> int:
        return self.lines[node.lineno - 1][0]

    def text(self, node: ast.stmt | ast.expr) -> str:
        rows = [text.encode() for _, text in self.lines[node.lineno - 1 : node.end_lineno]]
        rows[-1] = rows[-1][: node.end_col_offset]  # Columns count bytes.
        rows[0] = rows[0][node.col_offset :]
        return rows[0].decode() if len(rows) == 1 else ast.unparse(node)

    def atom(self, node: ast.expr) -> str:
        """Its text, in brackets if it needs them to be an operand."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def replace(
        self, slip: str, node: ast.stmt | ast.expr, new: str, piece: str | None = None
    ) -> Edit:
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before = self.lines[first][1].encode()[: node.col_offset].decode()
        after = self.lines[last][1].encode()[node.end_col_offset :].decode()
        is_bracketed = before.endswith(("(", "[")) and after.startswith((")", "]"))
        if isinstance(self.parents.get(node), _OPERATIONS) and not is_bracketed and _is_loose(new):
            new = f"({new})"
        line = self.number(node), before + new + after
        lines = [*self.lines[:first], line, *self.lines[last + 1 :]]
        return Edit(slip, line[0], self.text(node) if piece is None else piece, lines)

    def rows(self, statement: ast.stmt) -> range:
        return range(statement.lineno - 1, statement.end_lineno or statement.lineno)

    def starts_its_line(self, statement: ast.stmt) -> bool:
        return not self.lines[statement.lineno - 1][1][: statement.col_offset].strip()

    def indent(self, statement: ast.stmt) -> str:
        return self.lines[statement.lineno - 1][1][: statement.col_offset]

    def at_depth_of(self, statement: ast.stmt, model: ast.stmt) -> Lines:
        own, indent = self.indent(statement), self.indent(model)
        rows = (self.lines[row] for row in self.rows(statement))
        return [(number, indent + text.removeprefix(own)) for number, text in rows]

    def spliced(self, at: int, new: Lines, without: range = range(0)) -> Lines:
        """With `new` before row `at`."""
        kept = [(row, line) for row, line in enumerate(self.lines) if row not in without]
        above, below = (
            [line for row, line in kept if (row < at) == side] for side in (True, False)
        )
        return [*above, *new, *below]


def everywhere(lines: Lines, edits: Sequence[Edit]) -> Iterator[Edit]:
    """A slip that was made on several lines, undone on all of them."""
    alike: dict[tuple[str, ...], dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.slip in _MADE_TWICE and len(edit.lines) == len(lines):
            row = next((r for r, line in enumerate(lines) if line != edit.lines[r]), 0)
            old, new = (Counter(_TOKEN.findall(each[row][1])) for each in (lines, edit.lines))
            change = () if edit.slip == "rounding" else (*(old - new), "→", *(new - old))
            alike[edit.slip, *change].setdefault(row, edit)
    for group in alike.values():
        if len(group) > 1:
            first, *others = sorted(group.values(), key=lambda edit: edit.line)
            merged = [group[r].lines[r] if r in group else line for r, line in enumerate(lines)]
            yield replace(first, lines=merged, also=tuple(other.line for other in others))


def text_of(lines: Lines) -> str:
    return "\n".join(text for _, text in lines)


def difference(before: Lines, after: Lines) -> str:
    rows = difflib.ndiff(text_of(before).split("\n"), text_of(after).split("\n"))
    return "\n".join(row for row in rows if row[0] in "+-")


def _is_loose(code: str) -> bool:
    """Whether an operator stands outside all of its brackets."""
    while (flat := re.sub(r"\([^()]*\)|\[[^][]*\]", "_", code)) != code:
        code = flat
    return not re.fullmatch(r"[\w.]+", code)
