"""Write a chapter's workbook: a notebook of statements, stubs and checks, with no solution."""

import inspect
import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from autograder.author.chapter import Chapter, Question
from autograder.author.exercise import Exercise, Function
from autograder.author.keys import reference_results
from autograder.author.plain_data import encoded_example
from autograder.author.rows import about_rows
from autograder.author.source import bare_source, exercises_used
from autograder.author.stubs import about_methods, stub
from autograder.model.codec import decode
from autograder.model.key import ExerciseKey, Key
from autograder.model.problem import PLACEHOLDERS, STUDENT_ID, ProblemKey, WrittenKey
from autograder.model.script import script_in
from autograder.model.show import count, listing, show, show_step
from autograder.model.version import WHEEL
from autograder.model.wording import DEFAULT_SITE, SITE_VARIABLE, UNSEEN_CASES

SETUP = f'''\
# Run this cell first. It installs the checker, or brings an older one up to date.
import importlib
import os
import subprocess
import sys

import numpy as np

SITE = "{{site}}"
WHEEL = "{WHEEL}"
try:
    from autograder import problem
except ImportError:
    source = {{source}}
    options = ["--quiet", "--no-deps", "--force-reinstall", "--no-cache-dir"]
    if subprocess.call([sys.executable, "-m", "pip", "install", *options, source]):
        print(f"Could not install {{{{source}}}}. Put that file beside this notebook.")
    for name in [name for name in sys.modules if name.split(".")[0] == "autograder"]:
        del sys.modules[name]
    importlib.invalidate_caches()
os.environ["{SITE_VARIABLE}"] = SITE

from autograder import check, problem, progress'''

HOW_TO = (
    "Replace each `raise NotImplementedError` with your own code, and run the cell to check it. "
    "Keep the names of the functions. You are free to add cells and helper functions. "
    + UNSEEN_CASES
)
HOW_TO_ANSWER = (
    "To see a problem, run its first cell. Put your answer in place of `None` in the cell below, "
    'and run that: a number such as `0.47` or `7/15`, or a choice in quotes, such as `"B"`.'
)
IN_PRACTICE = "For other numbers, change `variant=1` to 2, 3 and so on."
FOR_CREDIT = "Here `check` says only whether your answer can be read, and not whether it is right."
HOW_TO_WRITE = "Keep the headings as they are: what you write or draw is found by them."
OWN_ID = f'''\
# Your id decides which numbers you get. Put it between the quotes, and do not change it later.
{STUDENT_ID} = ""'''

Cell = dict[str, Any]


def workbook(
    chapter: Chapter,
    exercises: Sequence[Question],
    site: str = DEFAULT_SITE,
    key: Key | None = None,
) -> str:
    """The notebook for some or all of a chapter's questions. Tags tell the site what a cell is.

    `key` is their practice key. Exercises alone need none.
    """
    key = key or Key({}, {})
    code = [each for each in exercises if isinstance(each, Exercise)]
    intro = [f"# Workbook: {chapter.title}", inspect.cleandoc(chapter.intro)]
    cells = [markdown_cell(*intro, *_how_to(key, bool(code))), code_cell(_setup(site), "setup")]
    if any(exercise.has_tables for exercise in key.exercises.values()):
        cells.append(code_cell("import pandas as pd", "imports"))
    if any(problem.needs_id for problem in key.problems.values()):
        cells.append(code_cell(OWN_ID, "student-id"))
    finale = chapter.last_cell if len(exercises) == len(chapter.questions) else None
    cells += bring_along({each.name: each.chapter.title for each in helpers_of(code, finale)})
    for number, question in enumerate(exercises, 1):
        heading = f"## {number}. `{question.name}`"
        if isinstance(question, Exercise):
            cells += _exercise_cells(heading, question, key.exercises.get(question.name))
            continue
        title = f"{heading}: {question.title}" if question.title else heading
        worth = f"*{count(question.points, 'point')}*"
        if question.name in key.problems:
            cells += [markdown_cell(title, worth), *_problem_cells(key.problems[question.name])]
        else:
            written = key.written[question.name]
            cells += [markdown_cell(title, worth, written.prompt), *_written_cells(written)]
    cells += _last_cells([q.name for q in exercises if q.name not in key.written], finale)
    return notebook_text(cells)


def notebook_text(cells: Sequence[Cell]) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _how_to(key: Key, has_code: bool) -> Iterator[str]:
    if has_code:
        yield HOW_TO
    if key.problems:
        is_for_credit = any(problem.for_credit for problem in key.problems.values())
        yield f"{HOW_TO_ANSWER} {FOR_CREDIT if is_for_credit else IN_PRACTICE}"
    if key.written:
        yield HOW_TO_WRITE


def _exercise_cells(heading: str, exercise: Exercise, key: ExerciseKey | None) -> list[Cell]:
    source = f"{stub(exercise)}\n\n\ncheck({exercise.name})"
    return [
        markdown_cell(heading, *_statement(exercise, key)),
        code_cell(source, "exercise", f"exercise-{exercise.name}"),
    ]


def helpers_of(exercises: Sequence[Exercise], finale: Function | None) -> list[Exercise]:
    """The other exercises that these build on."""
    callers = [exercise.reference for exercise in exercises] + ([finale] if finale else [])
    used = dict.fromkeys(helper for caller in callers for helper in exercises_used(caller))
    return [each for each in used if each.name not in {e.name for e in exercises}]


def bring_along(brought: Mapping[str, str]) -> list[Cell]:
    """Ask for earlier answers, given with the titles of the workbooks where they are written."""
    if not brought:
        return []
    items = "\n".join(f"- `{name}`, from {title}" for name, title in brought.items())
    names = listing(list(brought))
    comment = textwrap.fill(
        f"Paste your {names} here.", 80, initial_indent="# ", subsequent_indent="# "
    )
    return [
        markdown_cell("## Bring along", "This workbook builds on earlier answers:", items),
        code_cell(comment, "bring-along"),
    ]


def _problem_cells(problem: ProblemKey) -> list[Cell]:
    """Two cells, so that an answer which Python cannot read does not hide the statement."""
    name, parts = problem.name, problem.variants[0].parts
    has_choice = not problem.for_credit and len(problem.variants) > 1
    blanks = "".join(f'    "{part.name}": None,\n' for part in parts)
    blank = f"{{\n{blanks}}}" if parts[0].name else "None"
    call = f'problem("{name}"{", variant=1" if has_choice else ""})'
    return [
        code_cell(call, "problem", f"problem-{name}"),
        code_cell(f'{name} = {blank}\n\ncheck("{name}")', "answer", f"answer-{name}"),
    ]


def _written_cells(question: WrittenKey) -> list[Cell]:
    tags, placeholder = ["answer", f"answer-{question.name}"], PLACEHOLDERS[question.kind]
    cells = [code_cell(placeholder, *tags)]
    if question.kind == "written":
        cells = [markdown_cell(placeholder) | {"metadata": {"tags": tags}}]
    if not question.for_credit:
        compare = "# When you have answered, take the # off the next line to see a model answer."
        cells.append(
            code_cell(f'{compare}\n# problem("{question.name}").show_working()', "compare")
        )
    return cells


def _last_cells(names: Sequence[str], finale: Function | None) -> list[Cell]:
    table = "progress(\n" + "".join(f'    "{name}",\n' for name in names) + ")"
    if not finale:
        return [markdown_cell("## Your points"), code_cell(table, "finale")] if names else []
    wait = "The cell shows your points, and runs the rest once every exercise is right."
    run = f"if {table}:\n    {finale.__name__}()"
    return [
        markdown_cell("## Put it to use", inspect.getdoc(finale) or "", wait),
        code_cell(f"{bare_source(finale)}\n\n\n{run}", "finale"),
    ]


def _setup(site: str) -> str:
    if not site:
        return SETUP.format(site="", source="WHEEL")
    source = 'WHEEL if os.path.exists(WHEEL) else SITE + "_static/" + WHEEL'
    return SETUP.format(site=site.rstrip("/") + "/", source=source)


def _statement(exercise: Exercise, key: ExerciseKey | None) -> list[str]:
    parts = [f"*{count(exercise.points, 'point')}*", exercise.statement]
    if exercise.is_class:
        parts += about_methods(exercise)
    if key and key.has_tables:
        parts.append(about_rows(key))
    if exercise.forbid:
        names = listing([f"`{name}`" for name in exercise.forbid], "or")
        parts.append(f"Write it from scratch: an answer that calls {names} earns no points.")
    parts += ["**Example**", f"```python\n{_example(exercise)}\n```"]
    if exercise.hint:
        parts.append(f"<details>\n<summary>Hint</summary>\n\n{exercise.hint}\n\n</details>")
    return parts


def _example(exercise: Exercise) -> str:
    encoded = encoded_example(exercise)
    result = decode(reference_results(exercise, [encoded])[0])
    if script := script_in(decode(encoded)):
        results = result if len(script.observed) > 1 else {script.observed[0]: result}
        lines = []
        for title, step in zip(script.titles, script.steps, strict=True):
            lines.append(_wrapped(show_step(exercise.name, step, 2000), "", "    "))
            lines += [_returns(results[title])] if step.observed else []
        return "\n".join(lines)
    arguments = [show(argument, None, 2000) for argument in decode(encoded)]
    call = f"{exercise.name}({', '.join(arguments)})"
    if len(call) > 80:
        named = zip(exercise.parameters, arguments, strict=False)
        lines = [_wrapped(f"{key}={text},", "    ", "        ") for key, text in named]
        call = "\n".join([f"{exercise.name}(", *lines, ")"])
    return f"{call}\n{_returns(result)}"


def _returns(result: Any) -> str:
    return _wrapped(f"returns {show(result, width=2000)}", "# ", "#   ")


def _wrapped(code: str, first_indent: str, indent: str) -> str:
    """Break long lines only after commas, and keep each short row of a table on one line."""
    pieces = re.findall(r"(?:\[[^][]{0,60}\]|'[^']*'|[^,])+,?", code)
    lines = [first_indent + pieces[0]]
    for piece in pieces[1:]:
        if len(lines[-1] + piece) <= 80:
            lines[-1] += piece
        else:
            lines.append(indent + piece.lstrip())
    return "\n".join(lines)


def markdown_cell(*paragraphs: str) -> Cell:
    source = "\n\n".join(filter(None, paragraphs)).splitlines(keepends=True)
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, *tags: str) -> Cell:
    cell: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return cell | {"metadata": {"tags": list(tags)}, "source": source.splitlines(keepends=True)}
