"""Commands for a student. They need nothing but NumPy."""

import contextlib
import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from autograder.cli.options import add_command
from autograder.model.errors import InputError
from autograder.model.key import practice_key


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "list", list_exercises)
    parser.add_argument("--json", action="store_true", help="as JSON")

    parser = add_command(commands, "check", check)
    parser.add_argument("file", type=Path, metavar="FILE", help="a notebook or a .py file")
    parser.add_argument(
        "names", nargs="*", metavar="EXERCISE", help="default: all that the file defines"
    )


def list_exercises(options: Namespace) -> int:
    """List the exercises."""
    fields = ("name", "chapter", "points", "parameters", "needs")
    exercises = practice_key(Path.cwd()).exercises.values()
    if options.json:
        print(
            json.dumps(
                [{field: getattr(e, field) for field in fields} for e in exercises], indent=1
            )
        )
    else:
        for e in exercises:
            print(f"{e.chapter:18} {e.points:>3g}  {e.name}({', '.join(e.parameters)})")
    return 0


def check(options: Namespace) -> int:
    """Check a file against the practice cases. Exits 0 if all is right, 1 if not yet."""
    from autograder.grading.job import Job
    from autograder.grading.marker import Marker
    from autograder.run.launch import MachineFailure
    from autograder.submission.program import Program

    file: Path = options.file
    key = practice_key(file.parent)
    program = Program({file.name: file.read_bytes()}, key.order)
    if not program.statements:
        raise InputError(
            "; ".join(program.unreadable) or f"{file} is not a notebook or a .py file."
        )
    names = [key[name].name for name in options.names] or [
        name for name in key.exercises if program.mentions(name)
    ]
    if not names:
        raise InputError(
            f"{file} defines none of the exercises. `autograder list` shows their names."
        )
    program.add_neighbours(file.parent)
    # The earlier answers that these call are judged too, so that the right one gets the blame.
    used = {n for name in names if (part := program.slice_for(name)) for n in part.names}
    needed = [
        name for name in key.exercises if name in names or (name in used and program.binders(name))
    ]
    try:
        with contextlib.closing(Marker(Job(key, confinement="off"))) as marker:
            marked = marker.mark(program, needed)
    except MachineFailure as fault:
        raise InputError(f"Could not run your code: {fault}.") from None
    verdicts = [verdict for name, verdict in marked.verdicts.items() if name in names]
    for verdict in verdicts:
        print(verdict.text(width=90))
    said = {text for verdict in verdicts for text in (verdict.advice, *verdict.notes)}
    for failure in marked.failed:
        if failure not in said:
            print(f"\n{failure}")
    score, points = sum(v.score for v in verdicts), sum(v.points for v in verdicts)
    print(f"\nTotal   {score:g} / {points:g}")
    return 0 if all(verdicts) else 1
