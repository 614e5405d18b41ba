"""The files that are made from the solutions: a workbook and a practice key for each chapter."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.author.chapter import Question
from autograder.author.course import Course, load_course
from autograder.author.exercise import Exercise
from autograder.author.keys import exercise_key, make_key
from autograder.author.source import exercises_used
from autograder.author.workbook import workbook
from autograder.model.errors import InputError
from autograder.model.key import PRACTICE_SUFFIX, ExerciseKey, Key, practice_key
from autograder.model.wording import DEFAULT_SITE

WORKBOOK_SUFFIX = "_workbook.ipynb"


def handouts(
    course: Course,
    exercises: Sequence[Question],
    site: str = DEFAULT_SITE,
    graded: Key | None = None,
    beside: bool = False,
) -> Iterator[tuple[str, str]]:
    """The name and text of each workbook and practice key.

    `graded` is the key that they are released with, and `beside` that they go in one folder.
    """
    stands_alone = beside and not _builds_on_the_wheel(exercises)
    for chapter in course.chapters:
        if not (chosen := [question for question in exercises if question.chapter is chapter]):
            continue
        if graded:
            key = make_key(course, [each for each in chosen if isinstance(each, Exercise)])
            others = (graded.questions[q.name] for q in chosen if not isinstance(q, Exercise))
            key = key.holding([*key.exercises.values(), *(other.practice for other in others)])
        else:
            key = make_key(course, chosen)
        key = replace(
            key,
            # Without the other chapters' places, which would make this stale when they change.
            order={name: key.order[name] for name in key.exercises},
            data={},
            optional=[chapter.name] if chapter.optional and not graded else [],
            stands_alone=stands_alone,
        )
        with course.in_folder():
            text = workbook(chapter, chosen, site, key)
        yield chapter.name + WORKBOOK_SUFFIX, text
        yield chapter.name + PRACTICE_SUFFIX, key.dumps()


def listed_course(solutions: Path, names: Sequence[str]) -> Course:
    """Those of these chapters that the folder has, and nothing else that is in it."""
    files = [name for name in names if (solutions / f"{name}.py").exists()]
    found = load_course(solutions, files).chapters if files else []
    if set(names) - {chapter.name for chapter in found} and any(solutions.glob("[!._]*.py")):
        found = load_course(solutions).chapters  # A file need not be named after its chapter.
    chapters = [chapter for chapter in found if chapter.name in names and chapter.questions]
    return Course(solutions.absolute(), chapters)


def generated_files(course: Course, questions: Sequence[Question]) -> dict[Path, str | bytes]:
    """Each workbook, practice key and data file, by its place near the solutions."""
    root = course.folder.resolve().parent
    # The package's own checkout ships its keys in the wheel. Elsewhere `check` looks beside it.
    chapters, shipped = root / "chapters", root / "autograder/practice"
    keys = shipped if shipped.is_dir() else chapters
    files = dict(handouts(course, questions, beside=keys == chapters)) | course.data_for(questions)
    return {
        (keys if name.endswith(PRACTICE_SUFFIX) else chapters) / name: content
        for name, content in files.items()
    }


def _builds_on_the_wheel(questions: Sequence[Question]) -> bool:
    ours = {(name, question.chapter) for name, question in practice_key().questions.items()}
    used = [e for q in questions if isinstance(q, Exercise) for e in exercises_used(q.reference)]
    return any((each.name, each.chapter.name) in ours for each in [*questions, *used])


def is_current(path: Path, text: str | bytes) -> bool:
    """Whether the file says the same, apart from last digits that vary between processors."""
    try:
        if isinstance(text, bytes):
            return path.read_bytes() == text
        return _same(json.loads(path.read_bytes()), json.loads(text))
    except (OSError, ValueError):
        return False


def has_changed(exercise: Exercise, old: ExerciseKey) -> bool:
    """Whether the solutions no longer give this key, points aside. A key does not hold its seed."""

    def as_data(key: ExerciseKey) -> Any:
        return json.loads(Key({key.name: replace(key, points=0)}, {}).dumps())

    drawn, known = (
        [[case.group, case.arguments] for case in key.cases]
        for key in (exercise_key(exercise), old.practice)
    )
    if not _same(json.loads(json.dumps(drawn)), known):
        return True
    try:
        return not _same(as_data(exercise_key(exercise, cases=old.cases)), as_data(old))
    except InputError:  # The solutions no longer take one of the secret cases.
        return True


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=1e-7, abs_tol=1e-9) or repr(old) == repr(new)
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_same(old[name], new[name]) for name in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same, old, new))
    return old == new
