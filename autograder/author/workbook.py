"""Write a chapter's workbook: a notebook of statements, stubs and checks, with no solution."""

import inspect
import json
import re
import textwrap
from collections.abc import Sequence
from typing import Any

from autograder.author.exercise import Chapter, Exercise
from autograder.author.source import bare_source, exercises_used
from autograder.model.codec import decode, encode
from autograder.model.inputs import Inputs, packed
from autograder.model.limits import Limits
from autograder.model.show import count, listing, show
from autograder.model.version import WHEEL
from autograder.model.wording import DEFAULT_SITE, SITE_VARIABLE, UNSEEN_CASES
from autograder.run.calls import answer_here

SETUP = f'''\
# Run this cell first. It installs the checker if you do not have it yet.
import importlib.util
import os
import subprocess
import sys

import numpy as np

SITE = "{{site}}"
WHEEL = "{WHEEL}"
if importlib.util.find_spec("autograder") is None:
    source = {{source}}
    installer = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", source]
    if subprocess.call(installer):
        print(f"Could not install {{{{source}}}}. Put that file beside this notebook.")
    importlib.invalidate_caches()
os.environ["{SITE_VARIABLE}"] = SITE

from autograder import check, progress'''

HOW_TO = (
    "Replace each `raise NotImplementedError` with your own code, and run the cell to check it. "
    "Keep the names of the functions. You are free to add cells and helper functions. "
    + UNSEEN_CASES
)


def workbook(chapter: Chapter, exercises: Sequence[Exercise], site: str = DEFAULT_SITE) -> str:
    """The notebook for some or all of a chapter's exercises. Tags tell the site what a cell is."""
    intro = [f"# Workbook: {chapter.title}", inspect.cleandoc(chapter.intro), HOW_TO]
    cells = [_markdown(*intro), _code(_setup(site), "setup")]
    finale = chapter.last_cell if len(exercises) == len(chapter.exercises) else None
    callers = [exercise.reference for exercise in exercises] + ([finale] if finale else [])
    used = dict.fromkeys(helper for caller in callers for helper in exercises_used(caller))
    if brought := [helper for helper in used if helper.name not in {e.name for e in exercises}]:
        items = "\n".join(f"- `{e.name}`, from {e.chapter.title}" for e in brought)
        cells.append(_markdown("## Bring along", "This workbook builds on earlier answers:", items))
        names = listing([helper.name for helper in brought])
        comment = textwrap.fill(
            f"Paste your {names} here.", 80, initial_indent="# ", subsequent_indent="# "
        )
        cells.append(_code(comment, "bring-along"))
    for number, exercise in enumerate(exercises, 1):
        cells.append(_markdown(f"## {number}. `{exercise.name}`", *_statement(exercise)))
        check = f"check({exercise.name})"
        cells.append(
            _code(f"{stub(exercise)}\n\n\n{check}", "exercise", f"exercise-{exercise.name}")
        )
    table = "progress(\n" + "".join(f'    "{exercise.name}",\n' for exercise in exercises) + ")"
    if finale:
        wait = "The cell shows your points, and runs the rest once every exercise is right."
        cells.append(_markdown("## Put it to use", inspect.getdoc(finale) or "", wait))
        run = f"if {table}:\n    {finale.__name__}()"
        cells.append(_code(f"{bare_source(finale)}\n\n\n{run}", "finale"))
    else:
        cells += [_markdown("## Your points"), _code(table, "finale")]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _setup(site: str) -> str:
    if not site:
        return SETUP.format(site="", source="WHEEL")
    source = 'WHEEL if os.path.exists(WHEEL) else SITE + "_static/" + WHEEL'
    return SETUP.format(site=site.rstrip("/") + "/", source=source)


def stub(exercise: Exercise) -> str:
    summary = exercise.statement.partition("\n")[0].replace("`", "")
    signature = f"def {exercise.name}({', '.join(exercise.parameters)}):"
    raw = "r" if "\\" in summary else ""
    docstring = textwrap.fill(f'    {raw}"""{summary}"""', 100, subsequent_indent="    ")
    return f"{signature}\n{docstring}\n    raise NotImplementedError"


def _statement(exercise: Exercise) -> list[str]:
    parts = [f"*{count(exercise.points, 'point')}*", exercise.statement]
    if exercise.forbid:
        names = listing([f"`{name}`" for name in exercise.forbid], "or")
        parts.append(f"Write it from scratch: an answer that calls {names} earns no points.")
    parts += ["**Example**", f"```python\n{_example(exercise)}\n```"]
    if exercise.hint:
        parts.append(f"<details>\n<summary>Hint</summary>\n\n{exercise.hint}\n\n</details>")
    return parts


def _example(exercise: Exercise) -> str:
    encoded = encode(list(exercise.example))
    [record] = answer_here(
        exercise.reference, Inputs(exercise.name, packed([encoded])), Limits(seconds=30)
    )
    if "value" not in record:
        raise ValueError(f"The example of {exercise.name} fails: {record}")
    arguments = [show(argument, None, 2000) for argument in decode(encoded)]
    call = f"{exercise.name}({', '.join(arguments)})"
    if len(call) > 80:
        named = zip(exercise.parameters, arguments, strict=True)
        lines = [_wrapped(f"{key}={text},", "    ", "        ") for key, text in named]
        call = "\n".join([f"{exercise.name}(", *lines, ")"])
    result = f"returns {show(decode(record['value']), width=2000)}"
    return f"{call}\n{_wrapped(result, '# ', '#   ')}"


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


def _markdown(*paragraphs: str) -> dict[str, Any]:
    source = "\n\n".join(filter(None, paragraphs)).splitlines(keepends=True)
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, *tags: str) -> dict[str, Any]:
    cell: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    return cell | {"metadata": {"tags": list(tags)}, "source": source.splitlines(keepends=True)}
