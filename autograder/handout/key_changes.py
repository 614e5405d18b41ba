"""Where the solutions no longer agree with a key that was released from them."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.author.chapter import Question
from autograder.author.course import Course
from autograder.author.exercise import Exercise
from autograder.author.generate import has_changed
from autograder.author.keys import exercise_key, run_outcomes
from autograder.author.problem import DrawnProblem, Written
from autograder.author.variants import written_key
from autograder.model.errors import InputError
from autograder.model.key import KEY_SUFFIX, ExerciseKey, Key, QuestionKey
from autograder.model.problem import ProblemKey, Variant, WrittenKey

_MARKS, _WORDS = "marks", "words"


@dataclass
class Differences:
    """The names of the questions where marks could change, and where only the wording would."""

    in_marks: list[str] = field(default_factory=list)
    in_words: list[str] = field(default_factory=list)


def digest_of_solutions(folder: Path) -> str:
    """Of whatever the solutions could import or read there, apart from what `release` writes."""
    digest = hashlib.sha256()
    for path in sorted([*folder.glob("[!.]*"), *folder.glob("[!.]*/**/*.py")]):
        if path.is_file() and not path.name.endswith((".zip", KEY_SUFFIX)):
            digest.update(path.relative_to(folder).as_posix().encode(errors="replace"))
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]


def new_points(course: Course, key: Key) -> dict[str, float]:
    """Those that have changed in the solutions, and that `--points` has not overruled."""
    if not key.release:
        return {}
    declared = {name: course.questions[name].points for name in key.questions}
    return {
        name: points
        for name, points in declared.items()
        if points != key.questions[name].points and name not in key.release.own_points
    }


def differences(course: Course, key: Key) -> Differences:
    """Points aside. It runs the solutions on the key's own cases and seeds."""
    # An earlier version drew other cases and hints from the same solutions.
    is_ours = key.release is not None
    with course.in_folder():
        kinds = {n: _how(course.questions[n], old, is_ours) for n, old in key.questions.items()}
    return Differences(
        [name for name, kind in kinds.items() if kind == _MARKS],
        [name for name, kind in kinds.items() if kind == _WORDS and is_ours],
    )


def _how(question: Question, old: QuestionKey, is_ours: bool) -> str:
    try:
        match question, old:
            case Exercise() as exercise, ExerciseKey() as cases:
                return _how_exercise(exercise, cases, is_ours)
            case DrawnProblem() as problem, ProblemKey() as drawn:
                return _how_problem(problem, drawn.variants)
            case Written() as written, WrittenKey() as was:
                now = written_key(written, was.for_credit)
                if (now.kind, now.rubric, now.out_of) == (was.kind, was.rubric, was.out_of):
                    is_same = (now.prompt, now.model_answer) == (was.prompt, was.model_answer)
                    return "" if is_same else _WORDS
    except InputError:
        pass  # The solutions can no longer make it, and `release` will say why.
    return _MARKS


def _how_exercise(exercise: Exercise, old: ExerciseKey, is_ours: bool) -> str:
    rules = list(exercise.forbid), exercise.tolerance
    outcomes = run_outcomes(old, exercise.reference)
    if rules != (old.forbidden, old.tolerance) or any(each.mismatch for each in outcomes):
        return _MARKS
    if not (is_ours and has_changed(exercise, old)):
        return ""
    new = exercise_key(exercise, cases=old.cases)
    pairs = zip(old.cases, new.cases, strict=True)
    reworded = replace(
        new,
        repeats=old.repeats,
        time_factor=old.time_factor,
        cases=[replace(was, mistakes=now.mistakes) for was, now in pairs],
    )
    return _MARKS if has_changed(exercise, reworded) else _WORDS


def _how_problem(problem: DrawnProblem, variants: Iterable[Variant]) -> str:
    how = ""
    for was in variants:
        now = problem.draw(was.seed)
        if not _is_marked_alike(was, now):
            return _MARKS
        if _words_of(was) != _words_of(now):
            how = _WORDS
    return how


def _is_marked_alike(was: Variant, now: Variant) -> bool:
    """Apart from last digits, which vary between processors."""
    return (
        was.substance == now.substance
        and [part.name for part in was.parts] == [part.name for part in now.parts]
        and all(
            math.isclose(a.right or 0, b.right or 0, abs_tol=1e-12)
            and math.isclose(a.within, b.within)
            for a, b in zip(was.parts, now.parts, strict=True)
        )
    )


def _words_of(variant: Variant) -> list[str]:
    hints = [hint for part in variant.parts for _, hint in part.mistakes]
    return [variant.in_full, variant.working, *hints]
