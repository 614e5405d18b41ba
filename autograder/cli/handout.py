"""Commands that pack an assignment."""

import secrets
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.cli.options import (
    add_command,
    add_limits,
    add_points,
    add_selection,
    add_site,
    add_solutions,
    positive,
)
from autograder.grading.settings import LIMITS
from autograder.model.errors import InputError, unknown
from autograder.model.files import write_atomically
from autograder.model.key import read_key
from autograder.model.limits import Limits
from autograder.model.show import count

# Gradescope's words for when a student sees a test.
WHEN_SHOWN = {
    "after_published": "once you publish the marks",
    "after_due_date": "after the due date",
    "visible": "at once, so they can read secret cases and hand in again",
    "hidden": "never",
}
# Of the 768 MB in Gradescope's default container, the grader and the libraries need the rest.
GRADESCOPE_LIMITS = Limits(memory_mb=256)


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
    help_text = "how many variants of each problem to draw (default: 300)"
    parser.add_argument("--variants", type=positive(int), default=300, metavar="N", help=help_text)
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--mend", action="store_true", help="redraw only the exercises whose solutions have changed"
    )
    group.add_argument(
        "--overwrite", action="store_true", help="replace the key and the zip with new ones"
    )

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
    parser.add_argument(
        "--secret-results",
        choices=WHEN_SHOWN,
        default="after_published",
        help="when students see their marks and the secret cases (default: after_published)",
    )
    add_limits(parser, GRADESCOPE_LIMITS)


def release(options: Namespace) -> int:
    """Pack workbooks and the checker for students, and write the secret key that grades them."""
    from autograder.author.course import load_course
    from autograder.handout.release import (
        key_to_release,
        public_answers,
        student_zip,
        undeclared_files,
    )

    course, points = load_course(options.solutions), dict(options.points)
    exercises = course.select(options.chapter, options.exercise)
    if strangers := points.keys() - {exercise.name for exercise in exercises}:
        raise unknown("chosen exercise", min(strangers), [exercise.name for exercise in exercises])
    stem = str(options.out).removesuffix(".zip")
    handout, path = Path(f"{stem}.zip"), Path(f"{stem}.key.json")
    if handout.exists() and not path.exists() and not options.overwrite:
        raise InputError(
            f"{handout} is there already, but its key {path} is not. Put the key back, choose "
            "another --out, or start afresh with --overwrite."
        )
    chosen = key_to_release(
        course, exercises, points, path, options.mend, options.overwrite, options.variants
    )
    packed = student_zip(course, chosen.key, options.site)
    is_another_zip = handout.exists() and handout.read_bytes() != packed
    if chosen.is_new:
        write_atomically(path, chosen.key.dumps(), private=True)
    write_atomically(handout, packed)
    for line in chosen.news:
        print(line)
    if is_another_zip:
        print(f"{handout} has changed. Hand it out again if students have the old one.")
    total = count(sum(exercise.points for exercise in chosen.key.questions.values()), "point")
    print(f"Give students {handout}: {count(len(exercises), 'exercise')}, {total}.")
    print(f"Keep {path} to yourself, and grade with --key {path}.")
    for warning in (*undeclared_files(course, chosen.key), *public_answers(chosen.key)):
        print(warning)
    return 0


def gradescope(options: Namespace) -> int:
    """Build the zip for Gradescope's "Configure Autograder" page."""
    from autograder.author.course import load_course, read_sources
    from autograder.author.keys import make_key
    from autograder.handout.gradescope import autograder_zip

    course = load_course(options.solutions)
    if options.key:
        key = read_key(options.key).select(options.chapter, options.exercise)
        if not key.questions.keys() <= course.questions.keys():
            raise InputError(
                f"{options.key} was not made from {options.solutions}. Use --solutions."
            )
    else:
        key = make_key(
            course, course.select(options.chapter, options.exercise), secrets.randbits(128)
        )
    key = key.with_points(dict(options.points))
    given = {limit: value for name, limit in LIMITS.items() if (value := getattr(options, name))}
    limits = replace(GRADESCOPE_LIMITS, **given)
    packed = autograder_zip(key, read_sources(options.solutions), limits, options.secret_results)
    write_atomically(options.out, packed, private=True)
    total = sum(q.points for name, q in key.questions.items() if name not in key.written)
    print(f"Upload {options.out} to Gradescope, and set the autograder's points to {total:g}.")
    if key.written:
        print(f"Enable manual grading there, and add a question for {', '.join(key.written)}.")
    print("It holds the solutions, so keep it from students.")
    print(f"Students see the secret cases' results {WHEN_SHOWN[options.secret_results]}.")
    return 0
