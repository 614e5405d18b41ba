"""Exercises that a published chapter builds on, although their own chapter was left out.

Each is offered, for no points, at the top of the first workbook that needs it.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

import nbformat

from autograder.author.workbook import bring_along, markdown_cell
from autograder.model.key import ExerciseKey, Key

OFFER = (
    "This workbook builds on functions from chapters that this course leaves out. Write them "
    "first. They earn no points, but you can check them like any other exercise."
)
BROUGHT = re.compile(r"(?m)^- `(\w+)`, from (.*)")


@dataclass(frozen=True)
class Handout:
    """What is generated for a chapter."""

    notebook: Any
    key: Key

    @property
    def title(self) -> str:
        return self.notebook.cells[0].source.partition("\n")[0].removeprefix("# Workbook: ")

    @property
    def builds_on(self) -> dict[str, str]:
        """From each earlier answer that it asks for to the title of that one's chapter."""
        asking = _cell_and_its_text(self.notebook, "bring-along")
        return dict(BROUGHT.findall(self.notebook.cells[asking][0].source)) if asking else {}


@dataclass(frozen=True)
class Helper:
    name: str
    home: Handout
    host: str  # the chapter that offers it
    host_title: str

    @property
    def key(self) -> ExerciseKey:
        """Its hints lose their links to a lesson that may not be there."""
        key = self.home.key[self.name]
        mistakes = [replace(mistake, section="", link="") for mistake in key.mistakes]
        return replace(key, chapter=self.host, points=0, mistakes=mistakes, section="", link="")

    @property
    def cells(self) -> list[Any]:
        notebook = self.home.notebook
        statement, stub = notebook.cells[_cell_and_its_text(notebook, f"exercise-{self.name}")]
        _heading, _points, words = statement.source.split("\n\n", 2)
        return [markdown_cell(f"## `{self.name}`", "*A helper, for no points*", words), stub]


def _cell_and_its_text(notebook: Any, tag: str) -> slice | None:
    tags = [cell.metadata.get("tags", []) for cell in notebook.cells]
    return next((slice(i - 1, i + 1) for i, each in enumerate(tags) if tag in each), None)


def with_helpers(key: Key, offered: list[Helper]) -> Key:
    order = {helper.name: helper.home.key.order[helper.name] for helper in offered} | key.order
    questions = [*(helper.key for helper in offered), *key.questions.values()]
    return replace(key.holding(questions), order=order, stands_alone=False)


def offer_helpers(notebook: Any, chapter: str, helpers: dict[str, Helper]) -> None:
    """In place of the cells that ask for them to be pasted in."""
    needed = Handout(notebook, Key({}, {})).builds_on
    if helpers.keys().isdisjoint(needed):
        return
    offered = [helper for helper in helpers.values() if helper.host == chapter]
    homes = needed | {name: helpers[name].host_title for name in needed if name in helpers}
    for helper in offered:
        del homes[helper.name]
    cells = bring_along(homes)
    if offered:
        cells.append(markdown_cell("## Helpers to write first", OFFER))
        cells += [cell for helper in offered for cell in helper.cells]
    notebook.cells[_cell_and_its_text(notebook, "bring-along")] = [
        nbformat.from_dict({**cell, "id": f"helper-{number}", "source": "".join(cell["source"])})
        for number, cell in enumerate(cells)
    ]
