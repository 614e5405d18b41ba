"""Commands for whoever writes exercises."""

import textwrap
from argparse import Namespace
from pathlib import Path
from typing import Any

from autograder.cli.options import add_command, add_selection, add_solutions, positive
from autograder.model.files import write_atomically
from autograder.model.key import PRACTICE_SUFFIX


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "generate", generate)
    add_solutions(parser)
    parser.add_argument(
        "--chapter", action="append", default=[], metavar="NAME", help="only this chapter"
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if a file is stale"
    )

    parser = add_command(commands, "audit", audit)
    add_solutions(parser)
    add_selection(parser)
    parser.add_argument(
        "--seeds",
        type=positive(int),
        default=10,
        metavar="N",
        help="secret keys to try (default: 10)",
    )


def generate(options: Namespace) -> int:
    """Rewrite the course's own workbooks and practice keys, in its checkout."""
    from autograder.author.course import load_course
    from autograder.author.generate import handouts, is_current

    course, stale = load_course(options.solutions, options.chapter), False
    for name, text in handouts(course, course.select(options.chapter)):
        folder = "autograder/practice" if name.endswith(PRACTICE_SUFFIX) else "chapters"
        path: Path = options.solutions.resolve().parent / folder / name
        if not is_current(path, text):
            stale = True
            print(f"{folder}/{name} {'is stale' if options.check else 'written'}")
            if not options.check:
                write_atomically(path, text)
    return int(stale and options.check)


def audit(options: Namespace) -> int:
    """Grade the grader: try right answers, known mistakes and mutants on each exercise."""
    from autograder.author import audit as auditing
    from autograder.author.course import load_course

    course = load_course(options.solutions, () if options.exercise else options.chapter)
    results = []
    for exercise in course.select(options.chapter, options.exercise):
        results.append(found := auditing.audit(exercise, options.seeds))
        tried, symbol = found.caught + len(found.survivors), "✗" if found.problems else "✓"
        print(f"{symbol} {found.name:26} {found.caught} of {tried} mutants caught")
        for line in [*found.problems, *(f"survived: {change}" for change in found.survivors)]:
            print(textwrap.indent(line, "    "))

    def total(field: str) -> int:
        values = [getattr(found, field) for found in results]
        return sum(len(value) if isinstance(value, list) else value for value in values)

    tried = total("caught") + total("survivors")
    share = total("caught") / tried if tried else 1
    print(
        f"\n{len(results)} exercises, {total('right')} runs of right answers, {total('mistakes')} "
        f"of known mistakes: {total('problems')} problems.\n{total('caught')} of {tried} mutants "
        f"caught ({share:.1%}; {auditing.MIN_CAUGHT:.0%} needed), and {total('equivalent')} more "
        "shown to be equivalent."
    )
    return int(total("problems") > 0 or share < auditing.MIN_CAUGHT)
