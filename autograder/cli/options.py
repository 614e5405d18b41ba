"""Options that several commands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from autograder.grading.settings import LIMITS, as_flag
from autograder.model.limits import Limits

Number = TypeVar("Number", int, float)


def add_command(commands: Any, name: str, run: Callable[[Namespace], int]) -> ArgumentParser:
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    return parser


def add_selection(parser: ArgumentParser) -> None:
    for kind in ("chapter", "exercise"):
        help_text = f"only this {kind}; may be repeated"
        parser.add_argument(
            f"--{kind}", action="append", default=[], metavar="NAME", help=help_text
        )


def add_solutions(parser: ArgumentParser, default: Path | None = Path("solutions")) -> None:
    help_text = "the folder of solutions (default: ./solutions)"
    parser.add_argument("--solutions", type=Path, default=default, metavar="DIR", help=help_text)


def positive(kind: type[Number]) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        if not 0 < (value := kind(text)) < math.inf:
            raise ArgumentTypeError("must be a number above 0")
        return value

    return number


def add_points(parser: ArgumentParser) -> None:
    def name_and_points(text: str) -> tuple[str, float]:
        name, _, points = text.partition("=")
        try:
            return name, positive(float)(points)
        except ValueError:
            raise ArgumentTypeError("write it like entropy=5") from None

    help_text = "change what an exercise is worth; may be repeated"
    parser.add_argument(
        "--points",
        type=name_and_points,
        action="append",
        default=[],
        metavar="NAME=N",
        help=help_text,
    )


def add_limits(group: Any, defaults: Limits) -> None:
    """A limit that is not given is None."""
    for name, limit in LIMITS.items():
        unit, help_text = (
            "SECONDS" if limit == "seconds" else "MB",
            f"default: {getattr(defaults, limit)}",
        )
        group.add_argument(f"--{as_flag(name)}", type=positive(float), metavar=unit, help=help_text)
