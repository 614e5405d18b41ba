"""Tie the numbers in the lessons' prose to their code. Run it to accept the present ones.

A changed number may match some other result by chance. So the accepted numbers are also kept in
a list, and a test fails until someone has looked at a change.
"""

import ast
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import yaml

CHAPTERS = Path(__file__).parents[1] / "chapters"
LEDGER = CHAPTERS.parent / "tests/book/prose_numbers.txt"
_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?:\\?%)?")
# Section numbers and version numbers are names, not results.
_CITATION = re.compile(r"(Figs?\.|Figure|Section|§|version|BY)\s?[\d.–]+|\]\([^)]*\)")
_DRAWING = re.compile(r"\b(plt|fig|ax\w*|left|right|above|below)(\[.*?\])?\.[a-z_]+\(")


def numbers_in(lesson: str) -> list[str]:
    """In order, from the prose, the captions, the alt texts and the quiz."""
    texts = []
    for cell in _cells(lesson):
        figure = cell.metadata.get("mystnb", {})
        texts += [figure.get("figure", {}).get("caption"), figure.get("image", {}).get("alt")]
        texts.append(cell.source if cell.cell_type == "markdown" else "")
    for item in yaml.safe_load((CHAPTERS / "quizzes" / f"{lesson}.yml").read_bytes()):
        texts += [item["question"], *(f"{o['text']} {o['why']}" for o in item["options"])]
    found = _NUMBER.findall(_CITATION.sub("", "\n".join(filter(None, texts))))
    return [number.replace("\\", "") for number in found]


def not_computed(lesson: str, numbers: list[str] | None = None) -> list[str]:
    """The decimals and percentages that are neither an input of the code nor a printed result."""
    inputs, results = set[float](), set[str]()
    for cell in _cells(lesson):
        if cell.cell_type == "code":
            inputs.update(_inputs(ast.parse(cell.source)))
            results.update(re.findall(r"\d+\.?\d*(?:e-\d+)?%?", _printed(cell)))
    inexact = [number for number in numbers or numbers_in(lesson) if re.search("[.%]", number)]
    return [
        number
        for number in inexact
        if round(_value(number), 12) not in inputs
        and not any(_rounds_to(result, number) for result in results)
    ]


def accepted() -> dict[str, list[str]]:
    blocks = (block.split() for block in LEDGER.read_text(encoding="utf-8").split("\n\n"))
    return {name.removesuffix(":"): numbers for name, *numbers in blocks}


def _cells(lesson: str) -> list[Any]:
    return nbformat.read(CHAPTERS / f"{lesson}.ipynb", as_version=4).cells


def _printed(cell: Any) -> str:
    shown = [o for o in cell.outputs if "image/png" not in o.get("data", {})]
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in shown)


def _inputs(node: ast.AST) -> Iterator[float]:
    """Without the sizes and shades of a drawing, which between them hold most short decimals."""
    if isinstance(node, ast.Call) and _DRAWING.match(ast.unparse(node.func) + "("):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, float):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from _inputs(child)


def _value(number: str) -> float:
    return float(number.removesuffix("%").replace(",", "")) / (100 if "%" in number else 1)


def _rounds_to(result: str, number: str) -> bool:
    """A count that happens to be 37 does not vouch for 37%, or for 37.0."""
    places = len(number.removesuffix("%").partition(".")[2]) + 2 * ("%" in number)
    is_a_count = result.isdigit() and number != "100%"
    return not is_a_count and abs(_value(result) - _value(number)) <= 0.5001 * 10**-places


def main() -> None:
    lessons = sorted(path.stem for path in (CHAPTERS / "quizzes").glob("*.yml"))
    if loose := {lesson: numbers for lesson in lessons if (numbers := not_computed(lesson))}:
        sys.exit(f"No code gives these numbers: {loose}")
    blocks = [f"{name}:\n{textwrap.fill(' '.join(numbers_in(name)), 100)}" for name in lessons]
    LEDGER.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
