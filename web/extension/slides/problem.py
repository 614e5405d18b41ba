"""A problem on slides: its statement on one, and its working, in steps, on those that follow."""

import re
from math import ceil

from autograder.model.problem import Variant

from ..prose import block

DATA = re.compile(r'<div class="question-table".*?</table></div>|<img [^>]*>', re.S)
# A paragraph that leads into the next, with a colon or in mid-sentence, comes with it.
END_OF_STEP = re.compile(r"(?<=[.$|!?)*`])\n\n+(?=\S)")
MARKUP = re.compile(r"\\[a-zA-Z]+|[{}$_^*`]|\]\(data:[^)]*")
# Roughly what a slide holds in type that the room can read.
LINES, LETTERS, LETTERS_BESIDE_DATA = 15, 76, 50


def data_of(variant: Variant) -> str:
    """Its tables and pictures, which stay in sight while it is worked."""
    return "".join(DATA.findall(block(variant.statement)))


def statement_of(variant: Variant) -> str:
    """The options stay on one line where they can."""
    choices = [
        (f"`{part.name}`: " if part.name else "") + " · ".join(part.options)
        for part in variant.parts
        if part.options
    ]
    return DATA.sub("", block("\n\n".join([variant.statement, *choices])))


def _height(step: str, letters: int) -> float:
    """In lines, with half a line between paragraphs and between items."""
    paragraphs = re.split(r"\n\n|\n(?=- |\d+\. )", step)
    return sum(
        text.count("\n") + 1
        if text.startswith("|")
        else ceil(len(MARKUP.sub("", text)) / letters) + 0.5 + 8 * text.count("![")
        for text in paragraphs
    )


def _steps(variant: Variant) -> list[tuple[str, float]]:
    letters = LETTERS_BESIDE_DATA if data_of(variant) else LETTERS
    return [(step, _height(step, letters)) for step in END_OF_STEP.split(variant.working) if step]


def working_of(variants: list[Variant]) -> list[list[list[str]]]:
    """For each slide, each variant's steps. All the variants take the same number of slides."""
    workings = [_steps(variant) for variant in variants]
    totals = [sum(height for _, height in steps) for steps in workings]
    count = min(ceil(max(totals) / LINES), max(map(len, workings)))
    slides: list[list[list[str]]] = [[[] for _ in variants] for _ in range(count)]
    for number, (steps, total) in enumerate(zip(workings, totals, strict=True)):
        above = 0.0
        for step, height in steps:
            slides[int((above + height / 2) / total * count)][number].append(block(step))
            above += height
    return [slide for slide in slides if any(slide)]
