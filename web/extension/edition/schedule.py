"""The term's weeks: a table for the schedule, and a line for each workbook and sheet."""

import re
from dataclasses import replace
from datetime import date, datetime

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from .contents import chapters
from .pages import is_workbook
from .parts import Piece, counted, link, listed, paragraph, table
from .settings import WEEK, Week


def weeks(env: BuildEnvironment) -> list[Week]:
    """Those in _config.yml, or else a week for each chapter or pair of chapters."""
    settings = env.config.course_settings
    if settings.weeks:
        return list(settings.weeks)
    found: list[Week] = []
    for chapter in chapters(env):
        if found and found[-1].chapters == (chapter.shares_week_with,):
            found[-1] = replace(found[-1], chapters=(*found[-1].chapters, chapter.page))
        else:
            begins = settings.start + len(found) * WEEK if settings.start else None
            found.append(Week((chapter.page,), begins))
    return found


def in_full(moment: date) -> str:
    time = f", {moment:%H:%M}" if isinstance(moment, datetime) else ""
    return f"{moment:%A} {moment.day} {moment:%B %Y}{time}"


def in_short(moment: date) -> str:
    time = f", {moment:%H:%M}" if isinstance(moment, datetime) else ""
    return f"{moment:%a} {moment.day}\N{NO-BREAK SPACE}{moment:%b}{time}"


def when(env: BuildEnvironment, page: str) -> str:
    """A workbook's week and deadline. It is empty in an edition that sets no schedule."""
    settings = env.config.course_settings
    if not (is_workbook(page) and (settings.weeks or settings.start)):
        return ""
    lesson = re.sub(r"(_problems)?_workbook$", "", page)
    own = [(number, w) for number, w in enumerate(weeks(env), 1) if lesson in w.chapters]
    if not own:
        return ""
    number, week = next((each for each in own if each[1].problems_due), own[0])
    due = week.problems_due if page.endswith("_problems_workbook") else week.due
    begins = f", from {in_full(week.begins)}" if week.begins else ""
    return f"Week {number}{begins}." + (f" Due {in_full(due)}." if due else "")


def _own_line(text: str) -> nodes.inline:
    return nodes.inline("", f"{text} ", classes=["own-line"])


def _deadlines(week: Week) -> list[Piece]:
    if week.due == week.problems_due:
        return [in_short(week.due)] if week.due else []
    named = {"Workbook": week.due, "Problems": week.problems_due}
    return [_own_line(f"{name}: {in_short(due)}") for name, due in named.items() if due]


class Schedule(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        term, notes = weeks(self.env), {c.page: c.class_time for c in chapters(self.env)}

        def class_time(week: Week) -> list[Piece]:
            lines = [week.note] if week.note else [notes.get(page) for page in week.chapters]
            return [_own_line(line) for line in lines if line]

        columns: dict[str, list[list[Piece]]] = {
            "Week": [
                [f"{number} ", _own_line(in_short(week.begins) if week.begins else "")]
                for number, week in enumerate(term, 1)
            ],
            "Chapters": [listed(map(link, week.chapters)) for week in term],
            "Due": [_deadlines(week) for week in term],
            "Worth class time": [class_time(week) for week in term],
        }
        columns = {name: cells for name, cells in columns.items() if any(cells)}
        if not columns:
            return []
        begins = f", from {in_full(term[0].begins)}" if term[0].begins else ""
        shown: list[nodes.Node] = [
            paragraph(f"The course takes {counted(len(term), 'week')}{begins}."),
            table(list(columns), zip(*columns.values(), strict=True), "schedule"),
        ]
        if others := [page for page in notes if not any(page in w.chapters for w in term)]:
            shown.append(paragraph("In no set week: ", *listed(map(link, others)), "."))
        return shown


def add_deadline(app: Sphinx, tree: nodes.document) -> None:
    section = next(tree.findall(nodes.section), None)
    if section and (line := when(app.env, app.env.docname)):
        section.insert(1, paragraph(line, kind="deadline"))


def setup(app: Sphinx) -> None:
    app.add_directive("schedule", Schedule)
    app.connect("doctree-read", add_deadline, priority=600)  # above the links under the title
