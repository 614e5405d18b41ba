"""Settle what a run grades: its settings, key and solutions, and whether it is the last run's."""

import contextlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.author.course import Course, load_course, read_sources
from autograder.author.keys import make_key
from autograder.grading.record.first_release import UNKNOWN_KEY
from autograder.grading.record.folder import Record
from autograder.grading.record.past import Past
from autograder.grading.settings import Settings
from autograder.model.errors import InputError
from autograder.model.key import Key, practice_key, read_key
from autograder.model.show import count

_WHAT_IS_GRADED = {"key", "chapter", "exercise", "solutions"}


@dataclass
class Assignment:
    """It has a `key` already, or else a `course` to draw one from."""

    settings: Settings
    exercises: list[str] = field(default_factory=list)
    key: Key | None = None
    course: Course | None = None
    key_identity: str = ""
    solutions: dict[str, bytes] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    # Whether the record is of another assignment, and must be set aside.
    is_another: bool = False
    # Whether the key's file has gone or is now another key, so that the record's copy is used.
    uses_key_copy: bool = False

    def final_key(self, record: Record, jobs: int) -> Key:
        if not self.key:
            assert self.course
            chosen = self.course.select((), self.exercises)
            self.key = make_key(self.course, chosen, record.seed(), jobs)
        return self.key.with_points(self.settings.points)


def settle(given: Settings, record: Record) -> Assignment:
    past = record.past
    merged = given.after(past.settings)
    if not past.exercises:
        return _resolve(merged, given, Past(), record)
    now, then = merged.to_remember(), past.settings
    is_respecified = any(now.get(name) != then.get(name) for name in _WHAT_IS_GRADED)
    if not (is_respecified or given.key):
        return _resolve(merged, given, past, record)
    # The old selection may not fit the new key. If the new flags are at fault, they raise below.
    with contextlib.suppress(InputError):
        same = _resolve(merged, given, past, record)
        has_same_key = same.key_identity == past.key_identity or (
            past.key_identity == UNKNOWN_KEY and _fits_old_results(given, past)
        )
        if has_same_key and (same.exercises == past.exercises or not is_respecified):
            return same
    if not any(getattr(given, name) for name in _WHAT_IS_GRADED) and not given.submissions:
        raise InputError("That makes it another assignment, which needs its submissions.")
    return replace(_resolve(given, given, Past(), record), is_another=True)


def _fits_old_results(given: Settings, past: Past) -> bool:
    if not given.key:
        return False
    return (
        list(read_key(given.key).select(given.chapter, given.exercise).questions) == past.exercises
    )


def _resolve(settings: Settings, given: Settings, past: Past, record: Record) -> Assignment:
    assignment = Assignment(settings)
    folder = settings.solutions
    if not folder and not past.key_file and Path("solutions").is_dir():
        folder = Path("solutions")
    if folder and not given.solutions and not folder.exists():
        files = past.solution_files.items()
        assignment.solutions = {name: record.stored(file).read_bytes() for name, file in files}
        assignment.notices.append(gone(folder, "solutions"))
    elif folder:
        assignment.course, assignment.solutions = load_course(folder), read_sources(folder)
    course, selection = assignment.course, (settings.chapter, settings.exercise)
    if settings.key:
        key = _key_file(assignment, given, past, record).select(*selection)
        if course and not key.questions.keys() <= course.questions.keys():
            if settings.solutions:
                raise InputError(f"{settings.key} has exercises that are not in {folder}.")
            folder, assignment.solutions = None, {}
        assignment.key = key
    elif past.key_identity == UNKNOWN_KEY and "key" not in given.forgotten:
        raise InputError(f"{settings.out} was graded with a key file. Name it again, with --key.")
    elif not course and past.key_file and not past.key_identity:
        assignment.key = read_key(record.stored(past.key_file)).select(*selection)
    elif not course:
        if past.time and not past.key_file and record.has_seed:
            raise InputError(
                f"{settings.out} was graded from solutions. Name them, with --solutions."
            )
        assignment.key = practice_key(Path.cwd()).select(*selection)
    if assignment.key:
        _require_answers(assignment.key)
        assignment.exercises = list(assignment.key.questions)
    elif course:
        assignment.exercises = [exercise.name for exercise in course.select(*selection)]
    if not (settings.key or any(selection)):
        whole = course or (None if assignment.solutions else practice_key(Path.cwd()))
        if whole and (left_out := len(whole.questions.keys() - set(assignment.exercises))):
            assignment.notices.append(
                f"This leaves out {count(left_out, 'question')} in optional chapters, such as "
                "sheets of problems and added chapters. To grade one, name it with --chapter."
            )
    assignment.settings = replace(settings, solutions=folder)
    return assignment


def _require_answers(key: Key) -> None:
    if bare := [name for name, problem in key.problems.items() if not problem.has_answers]:
        raise InputError(
            f"What students were handed has no answer to {bare[0]}. Name the key that `release` "
            "wrote, with --key."
        )


def _key_file(assignment: Assignment, given: Settings, past: Past, record: Record) -> Key:
    """A remembered file is read again, since it may have been mended, but never swapped unasked."""
    path = assignment.settings.key
    assert path
    if given.key or path.exists():
        key = read_key(path)
        if given.key or key.identity == past.key_identity:
            assignment.key_identity = key.identity
            return key
        assignment.notices.append(
            f"{path} is now another key, so the record's copy of the old one was used. "
            "To grade with the new one, name it with --key."
        )
    else:
        assignment.notices.append(gone(path, "key"))
    assignment.key_identity, assignment.uses_key_copy = past.key_identity, True
    return read_key(record.stored(past.key_file))


def gone(path: Path, flag: str) -> str:
    return (
        f"{path} has gone, so the record's copy was used. If it has moved, name it with --{flag}."
    )
