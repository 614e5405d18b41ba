"""With SOLUTIONS=1 in the environment, fold a worked solution under each exercise."""

import os
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from autograder.author.exercise import Exercise
from autograder.author.generate import listed_course
from autograder.author.source import standalone

from .questions import is_sheet


def worked_solution(exercise: Exercise) -> str:
    return (
        f"::::{{admonition}} Worked solution: `{exercise.name}`\n:class: dropdown solution\n\n"
        f"```python\n{standalone(exercise.reference)}```\n\n{exercise.explanation}\n::::"
    )


def add_solutions(app: Sphinx, page: str, source: list[str]) -> None:
    if not (app.config.course_solutions and page.endswith("_workbook")) or is_sheet(app, page):
        return
    folder, chapter = Path(app.srcdir, "solutions"), Path(page).name.removesuffix("_workbook")
    by_tag = {f"exercise-{e.name}": e for e in listed_course(folder, [chapter]).exercises.values()}
    if not by_tag:
        raise ConfigError(f"SOLUTIONS is 1, but {folder} has no chapter called {chapter!r}.")
    notebook = nbformat.reads(source[0], as_version=4)
    cells = []
    for cell in notebook.cells:
        solved = [by_tag[tag] for tag in cell.metadata.get("tags", []) if tag in by_tag]
        cells += [cell, *(nbformat.v4.new_markdown_cell(worked_solution(e)) for e in solved)]
    notebook.cells = cells
    source[0] = nbformat.writes(notebook)


def forget_search_terms(app: Sphinx, env: BuildEnvironment, stale: list[str]) -> None:
    """Sphinx keeps the words of earlier builds in its index, even when it rereads every page."""
    if env.found_docs <= set(stale):
        Path(app.outdir, "searchindex.js").unlink(missing_ok=True)


def setup(app: Sphinx) -> None:
    switch = os.environ.get("SOLUTIONS") or "0"
    if switch not in ("0", "1"):
        raise ConfigError(f"SOLUTIONS is {switch!r}. Set it to 1 to publish solutions, or to 0.")
    # "env" makes a change of the switch rebuild every page, so that no solution lingers.
    app.add_config_value("course_solutions", switch == "1", "env")
    app.connect("source-read", add_solutions)
    app.connect("env-before-read-docs", forget_search_terms)
