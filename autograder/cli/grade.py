"""The options of `autograder grade`."""

import contextlib
from argparse import Action, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from autograder.cli import mark
from autograder.cli.options import (
    add_command,
    add_limits,
    add_points,
    add_selection,
    add_solutions,
    positive,
)
from autograder.grading.settings import Settings
from autograder.model.limits import Limits

PLATFORMS = ("canvas", "moodle", "blackboard", "brightspace", "gradescope", "github", "plain")


class _Once(Action):
    """A second file would take the first one's place without a word."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if getattr(options, self.dest) not in (None, value):
            parser.error(f"{flag} takes one file. Join the two into one")
        setattr(options, self.dest, value)


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "grade", grade)
    number = positive(float)

    def add_file(group: Any, flag: str, help_text: str) -> None:
        group.add_argument(flag, action=_Once, type=Path, metavar="FILE", help=help_text)

    parser.add_argument(
        "submissions", nargs="?", type=Path, metavar="SUBMISSIONS", help="a folder, zip or tar"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where results go")
    parser.add_argument("--platform", choices=PLATFORMS, help="if the layout is recognized wrongly")
    add_selection(parser)
    add_points(parser)
    add_solutions(parser, default=None)
    add_file(parser, "--key", "the key that `release` wrote")
    parser.add_argument("--site", metavar="URL", help="the course's site, for hints to link to")

    group = parser.add_argument_group("later runs (DIR remembers every setting and student)")
    group.add_argument(
        "--forget", action="append", default=[], metavar="NAME", help="drop a setting, such as due"
    )
    group.add_argument(
        "--replace", action="store_true", help="drop the students who are not in this download"
    )
    group.add_argument(
        "--drop", action="append", default=[], metavar="ID", help="drop one student's work"
    )
    group.add_argument(
        "--newest",
        action="append",
        default=[],
        metavar="ID",
        help="grade a student's work in this download, though it seems older than the record's; "
        "may be repeated, or be `all`",
    )
    group.add_argument(
        "--count-earlier",
        action="append",
        default=[],
        metavar="ID",
        help="take the answers that a student's latest upload lacks from their earlier ones; "
        "may be repeated, or be `all`",
    )

    group = parser.add_argument_group("the class")
    add_file(group, "--roster", "adds a row for each student who handed in nothing")
    add_file(group, "--gradebook", "the platform's export, to fill in as gradebook.csv")
    group.add_argument("--gradebook-column", metavar="TITLE", help="which column takes the marks")
    group.add_argument("--gradebook-max", type=number, metavar="N", help="that column's maximum")
    group.add_argument(
        "--overwrite-marks", action="store_true", help="replace marks that others put in it"
    )

    group = parser.add_argument_group("exceptions")
    group.add_argument("--due", metavar="DATE", help='such as "2027-03-15 23:59"')
    group.add_argument(
        "--late-penalty", type=number, metavar="PERCENT", help="lost for each day late"
    )
    add_file(group, "--extensions", "a CSV with the columns student, and due or days")
    group.add_argument(
        "--adjustments",
        "--marks",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a marker's file, or a CSV with the columns student, exercise, points or set, "
        "comment; may be repeated",
    )
    group.add_argument(
        "--marks-so-far", action="store_true", help="give totals while answers wait for a marker"
    )
    group.add_argument(
        "--extra-credit", action="store_true", help="let adjustments go above the maximum"
    )

    group = parser.add_argument_group(
        "running student code (limits are for each cell and each exercise)"
    )
    group.add_argument("--jobs", type=positive(int), metavar="N", help="default: one for each core")
    group.add_argument("--scheduler", metavar="ADDRESS", help="grade on a Dask cluster")
    group.add_argument(
        "--require-confinement", action="store_true", help="stop if code cannot be confined"
    )
    add_limits(group, Limits())
    mark.add_commands(commands)


def grade(options: Namespace) -> int:
    """Grade a class, and write its marks, feedback pages and report."""
    from autograder.cli.summary import Terminal, summarize
    from autograder.grading.pipeline import grade_class

    chosen: dict[str, Any] = vars(options) | {"points": dict(options.points)}
    settings = Settings(**{field.name: chosen[field.name] for field in fields(Settings)})
    with contextlib.closing(Terminal()) as terminal:
        graded = grade_class(settings, terminal)
    summarize(graded, settings.out)
    return 0
