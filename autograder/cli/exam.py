"""The command that sets an exam."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from autograder.cli.options import add_command, add_selection, add_solutions, positive


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "exam", exam)
    parser.add_argument(
        "--format",
        choices=["print", "moodle", "qti"],
        default="print",
        help="papers (the default), Moodle XML, or a QTI zip for Canvas",
    )
    help_text = "the exam's folder (default: ./exam)"
    parser.add_argument("--out", type=Path, default=Path("exam"), metavar="DIR", help=help_text)
    parser.add_argument(
        "--variants",
        type=positive(int),
        metavar="N",
        help="how many different papers, or variants in a bank (default: one a student, or 20)",
    )
    help_text = "a CSV file of students, who each get a paper with their name"
    parser.add_argument("--roster", type=Path, metavar="FILE", help=help_text)
    parser.add_argument("--title", default="", metavar="TEXT", help="the exam's heading")
    add_selection(parser)
    add_solutions(parser)
    group = parser.add_mutually_exclusive_group()
    help_text = "take changes in the solutions, and keep everyone's numbers"
    group.add_argument("--mend", action="store_true", help=help_text)
    help_text = "set the exam in DIR aside, and draw a new one"
    group.add_argument("--overwrite", action="store_true", help=help_text)


def exam(options: Namespace) -> int:
    """Set problems as printed papers, or as a question bank for Moodle or Canvas."""
    from autograder.author.course import load_course
    from autograder.handout.exam.writing import Request, write_exam

    request = Request(
        options.format,
        options.out,
        options.chapter,
        options.exercise,
        options.variants,
        options.roster,
        options.title,
        options.mend,
        options.overwrite,
    )
    print(*write_exam(load_course(options.solutions), request), sep="\n")
    return 0
