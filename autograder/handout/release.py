"""An assignment's secret key, which outlives a second release, and the zip for its students."""

import secrets
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.author.course import Course
from autograder.author.exercise import Exercise
from autograder.author.generate import WORKBOOK_SUFFIX, handouts, has_changed
from autograder.author.keys import make_key
from autograder.handout.archives import wheel, zipped
from autograder.model.errors import InputError
from autograder.model.key import Key, read_key
from autograder.model.show import count, listing
from autograder.model.version import WHEEL
from autograder.model.wording import UNSEEN_CASES

MAX_NAMED = 5
_WAYS_OUT = "Choose another --out, or replace the key and its zip with --overwrite."


@dataclass
class ChosenKey:
    key: Key
    is_new: bool  # Whether it differs from the one on disk.
    news: list[str] = field(default_factory=list)


def key_to_release(
    course: Course,
    exercises: Sequence[Exercise],
    points: Mapping[str, float],
    path: Path,
    mend: bool,
    overwrite: bool,
) -> ChosenKey:
    """The key at `path`, changed no more than was asked. Nothing is written."""
    if mend and not path.exists():
        raise InputError(f"There is no {path} to mend. Give the --out of the first release.")
    if overwrite or not path.exists():
        fresh = make_key(course, exercises, secrets.randbits(128)).with_points(points)
        news = [f"Replaced {path} with a new key, which is another assignment to `grade`."]
        return ChosenKey(fresh, True, news if path.exists() else [])
    old = _key_of(exercises, path)
    chosen = ChosenKey(old, False, [f"Kept the cases in {path}."])
    if changed := [exercise for exercise in exercises if has_changed(exercise, old[exercise.name])]:
        names = _some([exercise.name for exercise in changed])
        if not mend:
            raise InputError(
                f"The solutions of {names} have changed since {path} was drawn, so nothing was "
                "written. Add --mend to redraw only what has changed, as the same assignment."
            )
        news = [f"Redrew {names} in {path}, and kept the rest. Grade again to update the marks."]
        chosen = ChosenKey(_mended(old, course, changed), True, news)
    for exercise in exercises:
        name, before = exercise.name, old[exercise.name].points
        if points.get(name, before) != before:
            chosen.key, chosen.is_new = chosen.key.with_points({name: points[name]}), True
            chosen.news.append(f"Changed the points of {name} from {before:g} to {points[name]:g}.")
        elif name not in points and before != exercise.points:
            chosen.news.append(f"{name} stays at {count(before, 'point')}; --points changes that.")
    return chosen


def _key_of(exercises: Sequence[Exercise], path: Path) -> Key:
    try:
        key = read_key(path)
    except InputError as error:
        raise InputError(f"{error} {_WAYS_OUT}") from None
    if key.exercises.keys() != {exercise.name for exercise in exercises}:
        raise InputError(
            f"{path} is the key of another selection ({_some(list(key.exercises))}), so nothing "
            f"was written. {_WAYS_OUT}"
        )
    return key


def _mended(old: Key, course: Course, changed: Sequence[Exercise]) -> Key:
    redrawn = make_key(course, changed, secrets.randbits(128))
    redrawn = redrawn.with_points({name: old[name].points for name in redrawn.exercises})
    return replace(redrawn, exercises=old.exercises | redrawn.exercises, mends=old.identity)


def _some(names: list[str]) -> str:
    if len(names) > MAX_NAMED:
        names = [*names[:MAX_NAMED], f"{len(names) - MAX_NAMED} more"]
    return listing(names)


def student_zip(course: Course, key: Key, site: str) -> bytes:
    chosen = course.select(names=list(key.exercises))
    exercises = [replace(exercise, points=key[exercise.name].points) for exercise in chosen]
    files = dict(handouts(course, exercises, site))
    workbooks = [name for name in files if name.endswith(WORKBOOK_SUFFIX)]
    return zipped({"README.txt": _instructions(workbooks, key), **files, WHEEL: wheel()})


def _instructions(workbooks: Sequence[str], key: Key) -> str:
    names = listing(workbooks)
    steps = [
        "Unzip everything into one folder. The other files are the checker: keep them beside "
        "your work. On Colab, upload them all in the Files panel.",
        f"Open {names} in Jupyter, with Python 3.11 or later, and run the first code cell.",
        f"Write each function, and run its cell to check it. {UNSEEN_CASES.replace('`', '')}",
        "Restart the kernel, run all the cells, and save. We run your notebook from the top, as "
        "Jupyter does.",
        f"Hand in {names}, with any .py or data file of your own that your code needs. Do not "
        "hand in a PDF, or the other files from this zip.",
    ]
    total = sum(exercise.points for exercise in key.exercises.values())
    paragraphs = [
        textwrap.fill(f"{number}. {step}", 78, subsequent_indent="   ", break_long_words=False)
        for number, step in enumerate(steps, 1)
    ]
    size = f"This assignment has {count(len(key.exercises), 'exercise')}"
    return "\n\n".join([f"{size}, worth {count(total, 'point')}.", *paragraphs]) + "\n"
