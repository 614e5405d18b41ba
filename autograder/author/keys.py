"""Draw a key from the solutions."""

import json
import multiprocessing
import signal
import sys
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.author.chapter import Question
from autograder.author.course import Course
from autograder.author.exercise import Exercise, Function
from autograder.author.problem import DrawnProblem, Written
from autograder.author.variants import PRACTICE_VARIANTS, problem_key, written_key
from autograder.judge.diagnoses import SWAPPED
from autograder.judge.exceptions import kind_of_error
from autograder.judge.outcome import Outcome, call_of, compare_cases
from autograder.judge.rules import encode_expected
from autograder.model.answer import attempt_from
from autograder.model.codec import decode, encode
from autograder.model.errors import InputError, last_frame
from autograder.model.key import Case, ExerciseKey, Key, Mistake, QuestionKey, practice_key
from autograder.model.limits import Limits
from autograder.run.calls import answer_here

PRACTICE_SEED = 0
AUTHOR_LIMITS = Limits(seconds=30)
_inherited: list[Exercise] = []


def make_key(
    course: Course,
    exercises: Sequence[Question],
    seed: int | None = None,
    jobs: int = 1,
    variants: int = 0,
) -> Key:
    """The practice cases, and with a secret `seed` as many again from the same generators.

    Students must be handed a problem's variants, so those are secret only if `variants` asks.
    """
    order = {e.name: e.chapter.place_of(e.name) for e in course.exercises.values()}
    key = Key({}, order, secret=seed is not None, data=course.data_for(exercises))
    is_for_credit = bool(variants) and seed is not None
    with course.in_folder():
        made: list[QuestionKey] = [
            *_exercise_keys([q for q in exercises if isinstance(q, Exercise)], seed, jobs)
        ]
        for question in exercises:
            if isinstance(question, Written):
                made.append(written_key(question, is_for_credit))
            elif isinstance(question, DrawnProblem) and is_for_credit:
                public = practice_key().problems.get(question.name)
                known = [variant.in_full for variant in public.variants] if public else []
                made.append(problem_key(question, seed, variants, known))
            elif isinstance(question, DrawnProblem):
                made.append(problem_key(question, None, PRACTICE_VARIANTS))
    return key.holding(made)


def _exercise_keys(exercises: list[Exercise], seed: int | None, jobs: int) -> list[ExerciseKey]:
    if (jobs := min(jobs, len(exercises))) > 1 and sys.platform == "linux":
        # Exercises cannot be pickled, so the workers inherit them by forking.
        with multiprocessing.get_context("fork").Pool(jobs, _inherit, [exercises]) as pool:
            return pool.starmap(_inherited_key, [(i, seed) for i in range(len(exercises))], 1)
    return [exercise_key(exercise, seed) for exercise in exercises]


def _inherit(exercises: Sequence[Exercise]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _inherited[:] = exercises


def _inherited_key(index: int, seed: int | None) -> ExerciseKey:
    return exercise_key(_inherited[index], seed)


def exercise_key(
    exercise: Exercise, seed: int | None = None, cases: Sequence[Case] = ()
) -> ExerciseKey:
    """Given `cases`, it takes their arguments and draws none."""
    key = ExerciseKey(
        exercise.name,
        exercise.chapter.name,
        exercise.points,
        exercise.parameters,
        list(exercise.needs),
        list(exercise.forbid),
        exercise.repeats,
        exercise.time_factor,
        exercise.tolerance,
        *exercise.chapter.reference_to(exercise.section),
        groups=list(exercise.groups),
        mistakes=[],
        cases=[],
    )
    try:
        given = [replace(case, mistakes=[]) for case in cases]
        key = replace(key, cases=given or _draw_cases(exercise, seed))
        key = replace(key, cases=_with_reference_values(exercise, key))
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"Cannot make the cases of {exercise.name}:\n{last_frame(error)}"
        ) from error
    for outcome in run_outcomes(key, exercise.reference):
        if outcome.mismatch:
            problem = (
                f"breaks its own rule on {call_of(key, outcome.case)}: it {outcome.mismatch.detail}"
            )
            raise InputError(f"The reference solution of {exercise.name} {problem}.")
    for mistake, wrong in [*exercise.mistakes, *_swapped(exercise, key)]:
        outcomes = run_outcomes(key, wrong)
        if len(outcomes) < len(key.cases):
            raise InputError(f"The mistake {mistake.name} of {exercise.name} hits a limit.")
        key.mistakes.append(mistake)
        for outcome in outcomes:
            outcome.case.mistakes.append(_how_it_fails(outcome))
    return key


def run_outcomes(key: ExerciseKey, function: Function) -> list[Outcome]:
    records = answer_here(function, replace(key.inputs(), forbidden=()), AUTHOR_LIMITS)
    return compare_cases(key, attempt_from(records, AUTHOR_LIMITS))


def _draw_cases(exercise: Exercise, secret: int | None) -> list[Case]:
    cases: dict[str, Case] = {}
    for seed in [PRACTICE_SEED] if secret is None else [PRACTICE_SEED, secret]:
        for group, (when, generate) in enumerate(exercise.groups.items()):
            # A stream for each group, so that editing one leaves the cases of the others alone.
            rng = np.random.default_rng([seed, zlib.crc32(f"{exercise.name} {when}".encode())])
            for arguments in generate(rng):
                arguments = arguments if isinstance(arguments, tuple) else (arguments,)
                if len(arguments) != len(exercise.parameters):
                    raise ValueError(f"a case for {when!r} has {len(arguments)} arguments")
                case = Case(
                    group, seed == PRACTICE_SEED, encode_expected(list(arguments)), None, None, []
                )
                cases.setdefault(json.dumps(case.arguments), case)
    if not cases or len({case.group for case in cases.values()}) < len(exercise.groups):
        raise InputError(f"{exercise.name} needs groups of cases, each with cases of its own.")
    return [cases[text] for text in sorted(cases, key=lambda text: (text.count(","), len(text)))]


def _with_reference_values(exercise: Exercise, key: ExerciseKey) -> list[Case]:
    inputs = replace(key.inputs(), repeats=1, forbidden=())
    cases = []
    for case, record in zip(
        key.cases, answer_here(exercise.reference, inputs, AUTHOR_LIMITS), strict=False
    ):
        if "value" not in record or '{"opaque"' in json.dumps(record["value"]):
            problem = record.get("message") or record.get("limit") or "its result is not plain data"
            raise InputError(f"The reference solution fails on {call_of(key, case)}: {problem}")
        rule = exercise.acceptable(*decode(case.arguments)) if exercise.acceptable else None
        cases.append(replace(case, value=record["value"], accept=encode_expected(rule)))
    return cases


def _swapped(exercise: Exercise, key: ExerciseKey) -> Sequence[tuple[Mistake, Function]]:
    """The mistake that comes free: taking two leading arrays the wrong way round."""
    first_two = decode(key.cases[0].arguments)[:2]
    if [type(argument) for argument in first_two] != [np.ndarray] * 2:
        return []

    def swapped(first: Any, second: Any, *rest: Any) -> Any:
        return exercise(second, first, *rest)

    outcomes = run_outcomes(key, swapped)
    if len(outcomes) < len(key.cases) or not any(
        t.mismatch and not t.answer.error for t in outcomes
    ):
        return []
    return [(Mistake("swapped_arguments", SWAPPED.format(", ".join(key.parameters))), swapped)]


def _how_it_fails(outcome: Outcome) -> dict[str, Any] | None:
    if outcome.mismatch is None:
        return None
    if outcome.answer.error:
        kind = kind_of_error(outcome.answer)
        return {"error": outcome.answer.error} | ({"kind": kind} if kind else {})
    if outcome.by_property:
        return {"fault": outcome.mismatch.kind}
    return {"value": _shortened(encode(outcome.answer.value))}


def _shortened(data: Any) -> Any:
    """Nine digits are plenty to recognize a mistake by, and halve the size of a key."""
    if isinstance(data, dict):
        return {name: _shortened(part) for name, part in data.items()}
    if isinstance(data, list):
        return [_shortened(part) for part in data]
    return float(f"{data:.9g}") if isinstance(data, float) else data
