"""Tell the instructor when the solutions have moved on from the key that is graded against."""

import contextlib
import hashlib
import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from autograder.author.course import Course
from autograder.grading.assignment import Assignment
from autograder.grading.cache import grader_version
from autograder.grading.record.folder import Record
from autograder.handout.key_changes import (
    Differences,
    differences,
    digest_of_solutions,
    new_points,
)
from autograder.model.errors import InputError
from autograder.model.files import write_atomically
from autograder.model.key import KEY_SUFFIX, Key
from autograder.model.show import listing


@dataclass(frozen=True)
class OutdatedKey:
    warning: str
    # What takes the change in, and then updates the marks.
    commands: list[str]
    affects_marks: bool

    def __str__(self) -> str:
        return f"{self.warning} {', and then '.join(self.commands)}"


def check_key(assignment: Assignment, record: Record) -> OutdatedKey | None:
    """None if they agree, or if the key is drawn afresh in each run. It changes no mark."""
    settings, course, key = assignment.settings, assignment.course, assignment.key
    if not (settings.key and settings.solutions and course and key):
        return None
    found = _differences(course, key, record)
    points = new_points(course, key).keys() - settings.points.keys()
    names = [
        name if name in found.in_marks else f"the points of {name}"
        for name in key.questions
        if name in found.in_marks or name in points
    ]
    with contextlib.suppress(InputError):  # The key has its own copy of a file that has gone.
        data = course.data_for(course.select(names=list(key.questions)))
        names += [name for name in data if data[name] != key.data.get(name)]
    path = _short(settings.key)
    if names:
        warning = (
            f"The solutions no longer agree with {path} on {listing(names)}. These marks follow "
            "the key, and stand only if that change was not meant for this assignment."
        )
    elif found.in_words:
        warning = (
            f"The wording or hints of {listing(found.in_words)} have changed in the solutions. "
            f"The feedback follows {path}, and no mark is affected."
        )
    else:
        return None
    first = f"put this assignment's key back at {path}, and " if assignment.uses_key_copy else ""
    mend = ["autograder", "release", "--mend", "--out", path.removesuffix(KEY_SUFFIX)]
    if (solutions := _short(settings.solutions)) != "solutions":
        mend += ["--solutions", solutions]
    regrade = ["autograder", "grade", "--out", str(settings.out)]
    return OutdatedKey(
        f"{warning} To take the change in, {first}run:",
        [shlex.join(mend), shlex.join(regrade)],
        affects_marks=bool(names),
    )


def _differences(course: Course, key: Key, record: Record) -> Differences:
    """The solutions are run only when they are neither the key's own nor the last run's."""
    solutions = digest_of_solutions(course.folder)
    if key.release and key.release.solutions == solutions:
        return Differences()
    fingerprints = [question.fingerprint for question in key.questions.values()]
    conditions = solutions, fingerprints, bool(key.release), grader_version()
    stamp = hashlib.sha256(repr(conditions).encode()).hexdigest()
    path = record.state / "key-check.json"
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return Differences(**json.loads(path.read_bytes())[stamp])
    found = differences(course, key)
    write_atomically(path, json.dumps({stamp: vars(found)}))
    return found


def _short(path: Path) -> str:
    """From the current folder, unless the whole path is shorter."""
    whole = str(path.resolve())
    with contextlib.suppress(ValueError):  # It is on another drive.
        return min(os.path.relpath(whole), whole, key=len)
    return whole
