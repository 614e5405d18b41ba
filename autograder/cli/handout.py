"""Commands that pack an assignment."""

import secrets
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.cli.options import add_command, add_points, add_selection, add_site, add_solutions
from autograder.model.errors import InputError, unknown
from autograder.model.files import write_atomically
from autograder.model.key import read_key
from autograder.model.show import count
from autograder.model.version import WHEEL


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "release", release)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("assignment"),
        metavar="NAME",
        help="writes NAME.zip and NAME.key.json",
    )
    for add in (add_selection, add_points, add_solutions, add_site):
        add(parser)

    parser = add_command(commands, "gradescope", gradescope)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("gradescope.zip"),
        metavar="FILE",
        help="default: gradescope.zip",
    )
    parser.add_argument("--key", type=Path, metavar="FILE", help="the key that `release` wrote")
    for add in (add_selection, add_points, add_solutions):
        add(parser)


def release(options: Namespace) -> int:
    """Pack workbooks and the checker for students, and write the secret key that grades them."""
    from autograder.author.course import load_course
    from autograder.author.generate import handouts
    from autograder.author.keys import make_key
    from autograder.handout.archives import wheel, zipped

    course, points = load_course(options.solutions), dict(options.points)
    exercises = course.select(options.chapter, options.exercise)
    if strangers := points.keys() - {exercise.name for exercise in exercises}:
        raise unknown("chosen exercise", min(strangers), [exercise.name for exercise in exercises])
    exercises = [replace(e, points=points.get(e.name, e.points)) for e in exercises]
    stem = str(options.out).removesuffix(".zip")
    handout, key = Path(f"{stem}.zip"), Path(f"{stem}.key.json")
    write_atomically(
        handout, zipped({**dict(handouts(course, exercises, options.site)), WHEEL: wheel()})
    )
    write_atomically(key, make_key(course, exercises, secrets.randbits(128)).dumps(), private=True)
    total = count(sum(exercise.points for exercise in exercises), "point")
    print(f"Give students {handout}: {count(len(exercises), 'exercise')}, {total}.")
    print(f"Keep {key} to yourself, and grade with --key {key}.")
    return 0


def gradescope(options: Namespace) -> int:
    """Build the zip for Gradescope's "Configure Autograder" page."""
    from autograder.author.course import load_course, read_sources
    from autograder.author.keys import make_key
    from autograder.handout.gradescope import autograder_zip

    course = load_course(options.solutions)
    if options.key:
        key = read_key(options.key).select(options.chapter, options.exercise)
        if not key.exercises.keys() <= course.exercises.keys():
            raise InputError(
                f"{options.key} was not made from {options.solutions}. Use --solutions."
            )
    else:
        key = make_key(
            course, course.select(options.chapter, options.exercise), secrets.randbits(128)
        )
    key = key.with_points(dict(options.points))
    write_atomically(
        options.out, autograder_zip(key, read_sources(options.solutions)), private=True
    )
    total = sum(exercise.points for exercise in key.exercises.values())
    print(f"Upload {options.out} to Gradescope, and set the autograder's points to {total:g}.")
    print("It holds the solutions, so keep it from students.")
    return 0
