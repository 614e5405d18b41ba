"""The options of `autograder mark`, and what it prints."""

import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any

from autograder.cli.options import add_command
from autograder.model.show import count


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "mark", mark)
    parser.add_argument("out", type=Path, metavar="DIR", help="the --out folder of `grade`")
    parser.add_argument(
        "--markers", default="marker", metavar="NAMES", help="who marks, such as first,second"
    )
    parser.add_argument(
        "--question",
        action="append",
        default=[],
        metavar="NAME",
        help="only this question; may be repeated",
    )
    parser.add_argument(
        "--all", action="store_true", help="with the answers that have a mark, for a second look"
    )


def mark(options: Namespace) -> int:
    """Share out the written answers and plots, as a page for each marker."""
    from autograder.grading.by_hand.marking_pages import write_marking_pages

    markers = [name.strip() for name in options.markers.split(",") if name.strip()]
    pages = write_marking_pages(options.out, markers, options.question, options.all)
    if not pages:
        print("No answer is waiting for a mark. To look at the marked ones again, add --all.")
        return 0
    for path, answers in pages.items():
        print(f"{path}: {count(answers, 'answer')}")
    if idle := [name for name in markers if name not in {path.stem for path in pages}]:
        print(f"There is nothing for {', '.join(idle)} to mark.")
    files = [word for path in pages for word in ("--marks", f"{path.stem}.marks.json")]
    command = shlex.join(["autograder", "grade", "--out", str(options.out), *files])
    print(f"\nEach marker opens their page in a browser, and saves a file. Then run:\n  {command}")
    return 0
