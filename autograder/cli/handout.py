"""Commands that pack an assignment."""

import os
import secrets
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.cli.options import (
    add_command,
    add_limits,
    add_points,
    add_selection,
    add_solutions,
    positive,
)
from autograder.grading.settings import LIMITS
from autograder.model.errors import InputError, unknown
from autograder.model.files import write_atomically
from autograder.model.key import KEY_SUFFIX, PRACTICE_SUFFIX, Key, read_key
from autograder.model.limits import Limits
from autograder.model.show import count, first_few
from autograder.model.wording import SITE_VARIABLE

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
    for add in (add_selection, add_points, add_solutions):
        add(parser)
    help_text = "the address of the course's site; without it, hints do not link to the lessons"
    parser.add_argument("--site", metavar="URL", help=help_text)
    help_text = "the most variants of each problem to draw"
    parser.add_argument("--variants", type=positive(int), metavar="N", help=help_text)
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--mend",
        action="store_true",
        help="take in what has changed in the solutions; the key remembers the other flags",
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
    from autograder.author.variants import SECRET_VARIANTS
    from autograder.handout import release as releasing

    handout, path = _paths(options.out)
    if handout.exists() and not path.exists() and not options.overwrite:
        raise InputError(
            f"{handout} is there already, but its key {path} is not. Put the key back, choose "
            "another --out, or start afresh with --overwrite."
        )
    course, points = load_course(options.solutions), dict(options.points)
    old = None if options.overwrite else releasing.earlier_key(path, options.mend)
    if old and options.mend and not (options.chapter or options.exercise):
        questions = releasing.questions_of(old, course, path)
    else:
        questions = course.select(options.chapter, options.exercise)
    if strangers := points.keys() - {question.name for question in questions}:
        raise unknown("chosen exercise", min(strangers), [question.name for question in questions])
    held = releasing.files_in(handout.read_bytes()) if handout.exists() else {}
    site, variants = os.environ.get(SITE_VARIABLE, ""), SECRET_VARIANTS
    if old and old.release:
        site, variants = old.release.site, old.release.variants
    elif old and held:
        site = releasing.site_in(held)
    site, variants = site if options.site is None else options.site, options.variants or variants
    if old:
        chosen = releasing.updated_key(course, questions, points, old, path, options.mend, variants)
        key, news = chosen.key, chosen.news
    else:
        key, news = releasing.new_key(course, questions, points, variants), []
        if path.exists():
            news = [f"Replaced {path} with a new key, which is another assignment to `grade`."]
    key = releasing.with_settings(key, course, points, site, variants)
    packed = releasing.student_zip(course, key, site)
    write_atomically(path, key.dumps(), private=True)
    write_atomically(handout, packed)
    news += _about_handout(handout, key, held, releasing.files_in(packed))
    news.append(f"Keep {path} to yourself, and grade with --key {path}.")
    for line in (*news, *releasing.undeclared_files(course, key), *releasing.public_answers(key)):
        print(line)
    return 0


def _paths(out: Path) -> tuple[Path, Path]:
    """The zip and the key. `out` may be the key itself, whatever it has been renamed to."""
    if out.suffix == ".json" and out.is_file():
        return Path(str(out).removesuffix(KEY_SUFFIX).removesuffix(".json") + ".zip"), out
    stem = str(out).removesuffix(".zip")
    return Path(f"{stem}.zip"), Path(stem + KEY_SUFFIX)


def _about_handout(
    handout: Path, key: Key, before: Mapping[str, bytes], now: Mapping[str, bytes]
) -> Iterator[str]:
    if before == now:
        yield f"Students who have {handout} need no new copy."
        return
    if before:
        changed = [name for name in {**now, **before} if now.get(name) != before.get(name)]
        # A practice key also holds the problems' statements, which its name does not suggest.
        files = first_few([n.replace(PRACTICE_SUFFIX, "'s questions") for n in changed])
        yield f"{handout} has changed, in {files}. Hand it out again if students have the old one."
    total = count(sum(question.points for question in key.questions.values()), "point")
    yield f"Give students {handout}: {count(len(key.questions), 'exercise')}, {total}."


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
