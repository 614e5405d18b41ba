"""Commands for a student. They need nothing but NumPy and IPython."""

import contextlib
import importlib.util
import json
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from autograder.cli.options import add_command, positive
from autograder.model.errors import InputError
from autograder.model.key import practice_key
from autograder.model.limits import Limits
from autograder.model.result import Marked
from autograder.model.wording import IF_UNREADABLE


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "list", list_exercises)
    parser.add_argument("--json", action="store_true", help="as JSON")

    parser = add_command(commands, "check", check)
    parser.add_argument("file", type=Path, metavar="FILE", help="a notebook or a .py file")
    parser.add_argument(
        "names", nargs="*", metavar="EXERCISE", help="default: all that the file defines"
    )
    limits = ("--time-limit", Limits.seconds, "SECONDS"), ("--data-limit", Limits.data_mb, "MB")
    for flag, default, unit in limits:
        help_text = f"default: {default}, as in grading"
        parser.add_argument(
            flag, type=positive(float), default=default, metavar=unit, help=help_text
        )


def list_exercises(options: Namespace) -> int:
    """List the exercises."""
    key = practice_key(Path.cwd())
    rows = [
        {"name": q.name, "chapter": q.chapter, "points": q.points}
        | {field: getattr(q, field, []) for field in ("parameters", "needs")}
        | {"kind": "problem" if q.name in key.problems else getattr(q, "kind", "exercise")}
        for q in key.questions.values()
    ]
    if options.json:
        print(json.dumps(rows, indent=1))
        return 0
    width = max(len(question.chapter) for question in key.questions.values())
    for name, question in key.questions.items():
        call = f"({', '.join(key[name].parameters)})" if name in key.exercises else ""
        print(f"{question.chapter:{width}}  {question.points:>3g}  {name}{call}")
    return 0


def check(options: Namespace) -> int:
    """Check a file against the practice cases. Exits 0 if all is right, 1 if not yet."""
    from autograder.grading.job import Job
    from autograder.grading.marker import Marker
    from autograder.run.launch import MachineFailure
    from autograder.submission import mentions
    from autograder.submission.neighbours import with_neighbours
    from autograder.submission.newer_python import warning_about

    if not importlib.util.find_spec("IPython"):  # The workbook installs the checker alone.
        raise InputError("This command runs your file in IPython. Run: pip install ipython")
    file: Path = options.file
    key = practice_key(file.parent)
    limits = Limits(seconds=options.time_limit, data_mb=options.data_limit)
    work = with_neighbours(file, limits.data_mb)
    if not work.code and work.unreadable:
        raise InputError(f"{'; '.join(work.unreadable)}. {IF_UNREADABLE}")
    if not work.code:
        raise InputError(f"{file} is not a notebook or a .py file.")
    asked = [key.question(name).name for name in options.names]
    # The earlier answers are judged too, so that the right one gets the blame.
    mentioned = [name for name in key.exercises if work.may_answer(name, key.order)]
    # A variable may have a problem's name by chance, so only those that it asks for count.
    mentioned += re.findall(r"\b(?:problem|check)\( *[\"'](\w+)", work.text())
    needed = [name for name in key.questions if name in asked or name in mentioned]
    needed = [name for name in needed if name not in key.written or name in asked]
    if asked:
        needed = needed[: max(map(needed.index, asked)) + 1]
    try:
        with contextlib.closing(Marker(Job(key, limits, "off"))) as marker:
            marked = marker.mark(work, needed)
    except MachineFailure as fault:
        raise InputError(f"Could not run your code: {fault}.") from None
    # A variable may have an exercise's name, as may a function that is imported from a library.
    defined = mentions.defined(work.text()).union(key.problems)
    names = asked or [
        name
        for name, verdict in marked.verdicts.items()
        if name in defined or verdict.code or verdict.mistake == "in_markdown"
    ]
    if not names:
        raise InputError(
            f"{file} defines none of the exercises. `autograder list` shows their names."
        )
    shown = Marked({name: verdict for name, verdict in marked.verdicts.items() if name in names})
    verdicts = shown.rounded().verdicts.values()
    for verdict in verdicts:
        if warning := warning_about(verdict.code):
            verdict.notes.append(warning)
        print(verdict.text(width=90))
    said = {text for verdict in verdicts for text in (verdict.advice, *verdict.notes)}
    for failure in marked.failed:
        if failure not in said:
            print(f"\n{failure}")
    if judged := [v for v in verdicts if not v.is_marked_later]:
        print(f"\nTotal   {sum(v.score for v in judged):g} / {sum(v.points for v in judged):g}")
    return 0 if all(verdicts) else 1
