"""Small trees for the problem sheets, drawn as SVG and described in full in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from autograder.author import picture

COLUMN, LEVEL, BOX_WIDTH = 88, 84, 82


@dataclass(frozen=True)
class Node:
    """`text` is a question, or a leaf's label. `note` is a second line in the box."""

    text: str
    branches: dict[str, "Node"] = field(default_factory=dict)
    note: str = ""

    def walk(self) -> Iterator["Node"]:
        """Children come before their parents."""
        for child in self.branches.values():
            yield from child.walk()
        yield self

    @property
    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.branches]

    @property
    def size(self) -> int:
        return len(list(self.walk()))

    @property
    def depth(self) -> int:
        return max((1 + child.depth for child in self.branches.values()), default=0)


def drawn(tree: Node) -> str:
    shapes: list[str] = []
    columns = iter(range(len(tree.leaves)))

    def text(x: float, y: float, words: str, size: int) -> str:
        return f'<text x="{x:g}" y="{y:g}" font-size="{size}">{escape(words)}</text>'

    def place(node: Node, y: int) -> float:
        below = {answer: place(child, y + LEVEL) for answer, child in node.branches.items()}
        xs = list(below.values()) or [COLUMN * (next(columns) + 0.5)]
        x = round((xs[0] + xs[-1]) / 2)
        for answer, end in below.items():
            shapes.append(f'<path d="M{x} {y + 38}L{end} {y + LEVEL}" stroke="#666"/>')
            middle, width = round((x + 2 * end) / 3), 8 * len(answer) + 4
            shapes.append(
                f'<rect x="{middle - width // 2}" y="{y + 59}" width="{width}" height="16" '
                f'fill="#fff"/>{text(middle, y + 71, answer, 13)}'
            )
        look = 'rx="3" fill="#e3edf9"' if node.branches else 'rx="12" fill="#fdf3dc"'
        shapes.append(
            f'<rect x="{x - BOX_WIDTH // 2}" y="{y}" width="{BOX_WIDTH}" height="38" {look} '
            f'stroke="#666"/>{text(x, y + (16 if node.note else 24), node.text, 14)}'
        )
        if node.note:
            shapes.append(text(x, y + 31, node.note, 12))
        return x

    place(tree, 6)
    width, height = COLUMN * len(tree.leaves), LEVEL * tree.depth + 50
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Arial,sans-serif" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" rx="6" fill="#fff"/>{"".join(shapes)}</svg>'
    )
    return picture(svg, f"A decision tree. {_described(tree, 'From the root,')}")


def _described(node: Node, place: str) -> str:
    def named(node: Node) -> str:
        return node.text.removesuffix("?") + (f" ({node.note})" if node.note else "")

    ends = "; ".join(
        f"{answer} leads to the {'question' if child.branches else 'leaf'} {named(child)}"
        for answer, child in node.branches.items()
    )
    below = [_described(c, "From") for c in node.branches.values() if c.branches]
    return " ".join([f"{place} {named(node)}: {ends}.", *below])
