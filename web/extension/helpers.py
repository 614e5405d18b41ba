"""Exercises that a published chapter builds on, although their own chapter was left out.

Each is offered, for no points, at the top of the first workbook that needs it.
"""

from dataclasses import replace
from typing import Any

import nbformat

from autograder.author.chapter import Chapter
from autograder.author.course import Course
from autograder.author.exercise import Exercise
from autograder.author.keys import make_key
from autograder.author.workbook import bring_along, exercise_cells, helpers_of, markdown_cell
from autograder.model.key import Key

OFFER = (
    "This workbook builds on the functions below, which come from chapters that this course leaves "
    "out. Write them first. They earn no points, but you can check them like any other exercise."
)


class Helpers:
    def __init__(self, course: Course) -> None:
        """`course` has the published chapters, in the order of the book."""
        self.course, chapters = course, course.chapters
        self.needed = {c.name: helpers_of(c.exercises, c.last_cell) for c in chapters}
        self.hosts: dict[Exercise, Chapter] = {}
        for chapter in chapters:
            for helper in self.needed[chapter.name]:
                if helper.chapter not in chapters:
                    self.hosts.setdefault(helper, chapter)

    def offered_in(self, chapter: str) -> list[Exercise]:
        return [helper for helper, host in self.hosts.items() if host.name == chapter]

    def added_to(self, key: Key, chapter: str) -> Key:
        """Their hints lose the links to a lesson that may not be there."""
        if not (offered := self.offered_in(chapter)):
            return key
        own = make_key(replace(self.course, chapters=[each.chapter for each in offered]), offered)
        unlinked: dict[str, Any] = {"section": "", "link": ""}
        helpers = [
            replace(
                helper,
                chapter=chapter,
                points=0,
                mistakes=[replace(mistake, **unlinked) for mistake in helper.mistakes],
                **unlinked,
            )
            for helper in own.exercises.values()
        ]
        order = {helper.name: own.order[helper.name] for helper in helpers} | key.order
        return replace(key.holding([*helpers, *key.questions.values()]), order=order)

    def offer(self, notebook: Any, chapter: str, key: Key) -> None:
        """In place of the two cells that ask for them to be pasted in."""
        needed, offered = self.needed[chapter], self.offered_in(chapter)
        if not any(helper in self.hosts for helper in needed):
            return
        homes = {e: self.hosts.get(e, e.chapter) for e in needed if e not in offered}
        cells = bring_along(homes)
        cells += [markdown_cell("## Helpers to write first", OFFER)] if offered else []
        with self.course.in_folder():
            for helper in offered:
                heading = f"## `{helper.name}`"
                cells += exercise_cells(heading, replace(helper, points=0), key[helper.name])
        tags = [cell.metadata.get("tags") for cell in notebook.cells]
        place = tags.index(["bring-along"])
        notebook.cells[place - 1 : place + 1] = [
            nbformat.from_dict(cell | {"id": f"helper-{number}", "source": "".join(cell["source"])})
            for number, cell in enumerate(cells)
        ]
