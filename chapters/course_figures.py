"""The book's one figure style, for Matplotlib plots and Graphviz trees. Importing applies it."""

import io
import re
import subprocess
import sys
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import graphviz
import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure

# Okabe and Ito's palette, which readers with the common kinds of colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, INK = "#CC79A7", "#56B4E9", "#8A8F98", "#222832"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY)

# A colour means the same thing in every chapter.
TRAIN, TEST, VALIDATION, TRUTH = BLUE, ORANGE, GREEN, INK
CLASS_COLOURS = {
    "Yes": BLUE,
    "No": ORANGE,
    "T": BLUE,
    "F": ORANGE,
    1: BLUE,
    0: ORANGE,
    2: GREEN,
}

plt.style.use(
    {
        "figure.figsize": (6.4, 3.6),
        "figure.dpi": 130,
        "figure.constrained_layout.use": True,
        "font.size": 11.5,
        "axes.titlesize": 11.5,
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.labelcolor": INK,
        "text.color": INK,
        "xtick.color": INK,
        "ytick.color": INK,
        "lines.linewidth": 2,
        "legend.frameon": False,
        "image.cmap": "Blues",
    }
)

_RENDER = """import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format="svg", prog="dot"))"""


def tint(colour: str, strength: float = 0.25) -> str:
    """The colour mixed with white, pale enough to write on."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return to_hex((red, green, blue))


class Diagram:
    """A Graphviz tree that shows itself in a notebook, alone or to the right of a plot."""

    def __init__(self) -> None:
        font = {"fontname": "Helvetica", "fontcolor": INK, "color": GREY}
        self.graph = graphviz.Digraph(
            graph_attr={"ranksep": "0.35", "nodesep": "0.25", "ordering": "out"},
            node_attr={
                "shape": "box",
                "style": "rounded,filled",
                "fontsize": "13",
                **font,
            },
            edge_attr={"fontsize": "12", "arrowsize": "0.7", **font},
        )
        self._nodes = 0
        self._plot: str | None = None

    def add(
        self,
        text: str,
        parent: str | None = None,
        branch: Any = "",
        colour: str | None = None,
    ) -> str:
        """Add a node below `parent`, and return its name for its own children to use."""
        self._nodes += 1
        name = f"n{self._nodes}"
        fill = tint(colour) if colour else tint(GREY, 0.12)
        self.graph.node(
            name, graphviz.nohtml(text.replace("\n", r"\n")), fillcolor=fill
        )
        if parent:
            self.graph.edge(parent, name, graphviz.nohtml(f" {branch} "))
        return name

    def beside(self, figure: Figure) -> "Diagram":
        """Show `figure` to the left of the tree, as one picture."""
        text = io.StringIO()
        with plt.rc_context({"svg.hashsalt": "book"}):
            figure.savefig(text, format="svg", metadata={"Date": None})
        plt.close(figure)
        self._plot = text.getvalue()
        return self

    def __repr__(self) -> str:
        # Coordinates vary with the machine's fonts, so tests compare this text instead.
        return "".join(self.graph.body)

    def _repr_svg_(self) -> str:
        # pygraphviz bundles Graphviz. Its C code prints font warnings, hence the subprocess.
        command, source = (
            [sys.executable, "-c", _RENDER],
            self.graph.source.encode(),
        )
        tree = subprocess.run(
            command, input=source, capture_output=True, check=True
        ).stdout
        return (
            _side_by_side(self._plot, tree.decode())
            if self._plot
            else tree.decode()
        )


def _side_by_side(*drawings: str) -> str:
    boxes = [re.findall(r'viewBox="([^"]+)"', drawing)[0] for drawing in drawings]
    sizes = [[float(number) for number in box.split()[2:]] for box in boxes]
    height, left, parts = max(tall for _, tall in sizes), 0.0, []
    for drawing, box, (wide, _) in zip(drawings, boxes, sizes, strict=True):
        body = drawing[drawing.index(">", drawing.index("<svg")) + 1 :]
        parts.append(
            f'<svg x="{left}" width="{wide}" height="{height}" viewBox="{box}">{body}'
        )
        left += wide + 12
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{left}pt" height="{height}pt" viewBox="0 0 {left} {height}">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def draw_tree(tree: Any, feature_names: Sequence[str]) -> Diagram:
    """Draw a tree in the book's format: a label, or a dict that asks about one feature."""
    diagram = Diagram()

    def add(node: Any, parent: str | None = None, branch: Hashable = "") -> None:
        if not isinstance(node, Mapping):
            diagram.add(str(node), parent, branch, CLASS_COLOURS.get(node, PURPLE))
            return
        question = feature_names[node["feature"]]
        if "threshold" in node:
            question += f" ≤ {node['threshold']:.4g}"
        name = diagram.add(f"{question}?", parent, branch)
        branches = node.get("branches") or {
            "yes": node["left"],
            "no": node["right"],
        }
        for answer, child in branches.items():
            add(child, name, answer)

    add(tree)
    return diagram


def draw_fitted_tree(
    model: Any,
    feature_names: Sequence[str],
    class_names: Sequence[str] | None = None,
    details: bool = True,
) -> Diagram:
    """Draw a scikit-learn classification tree; `details` adds class counts and impurity."""
    diagram, nodes = Diagram(), model.tree_

    def add(node: int, parent: str | None = None, branch: str = "") -> None:
        counts = (
            (nodes.value[node, 0] * nodes.weighted_n_node_samples[node])
            .round()
            .astype(int)
        )
        facts = (
            f"\n{counts.tolist()}\n{model.criterion} {nodes.impurity[node]:.3f}"
            if details
            else ""
        )
        if nodes.children_left[node] < 0:
            label = model.classes_[counts.argmax()]
            text = (
                class_names[counts.argmax()]
                if class_names is not None
                else f"class {label}"
            )
            diagram.add(
                text + facts, parent, branch, CLASS_COLOURS.get(label, PURPLE)
            )
            return
        question = (
            f"{feature_names[nodes.feature[node]]} ≤ {nodes.threshold[node]:.4g}?"
        )
        name = diagram.add(question + facts, parent, branch)
        add(nodes.children_left[node], name, "yes")
        add(nodes.children_right[node], name, "no")

    add(0)
    return diagram
