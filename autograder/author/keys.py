"""Draw a key from the solutions."""

import json
import multiprocessing
import signal
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autograder.author.chapter import Question
from autograder.author.course import Course
from autograder.author.exercise import Exercise, Function
from autograder.author.plain_data import PLAIN, NotPlain, encoded_case, vet_result
from autograder.author.problem import DrawnProblem, Written
from autograder.author.rows import row_rules
from autograder.author.runs import Runs
from autograder.author.singular import singular_is_unpredictable
from autograder.author.variants import PRACTICE_VARIANTS, problem_key, written_key
from autograder.judge.diagnoses import SWAPPED
from autograder.judge.exceptions import kind_of_error
from autograder.judge.outcome import Outcome, call_of, compare_cases
from autograder.judge.rules import encode_expected
from autograder.model.answer import attempt_from
from autograder.model.codec import decode, encode, has_tables, parts_marked
from autograder.model.errors import InputError, last_frame
from autograder.model.inputs import Inputs, packed
from autograder.model.key import Case, ExerciseKey, Key, Mistake, QuestionKey, practice_key
from autograder.model.limits import Limits
from autograder.model.script import script_in
from autograder.model.show import listing, show_call
from autograder.model.tables import to_pandas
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
    exercise: Exercise,
    seed: int | None = None,
    cases: Sequence[Case] = (),
    runs: Runs | None = None,
) -> ExerciseKey:
    """Given `cases`, it takes their arguments and draws none. `runs` may know some results."""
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
        raise exercise.fault(
            f"its cases cannot be made.\n{last_frame(error)}\nMend that line"
        ) from error
    rules = None
    if has_tables([[case.arguments, case.value, case.accept] for case in key.cases]):
        key = replace(key, needs=list(dict.fromkeys([*key.needs, "pandas"])))
        rules = row_rules(exercise, key.cases)
        rules.applied([[case.value, case.accept] for case in key.cases])
    if exercise.row_order and not has_tables([case.value for case in key.cases]):
        raise exercise.fault("it returns no DataFrame or Series. Leave out row_order")
    for outcome in run_outcomes(key, exercise.reference, runs):
        if outcome.mismatch:
            raise exercise.fault(
                f"the reference solution breaks its own rule on {call_of(key, outcome.case)}: it "
                f"{outcome.mismatch.detail}. If several results are right, say which in `accept`"
            )
    with singular_is_unpredictable():
        tried = [(mistake, run_outcomes(key, wrong, runs)) for mistake, wrong in exercise.mistakes]
        tried += _swapped(exercise, key, runs)
    for mistake, outcomes in tried:
        if len(outcomes) < len(key.cases):
            raise exercise.fault(
                f"the mistake {mistake.name} hits a limit. Make it finish, or leave it out"
            )
        key.mistakes.append(mistake)
        for outcome in outcomes:
            failure = _how_it_fails(outcome)
            outcome.case.mistakes.append(rules.applied(failure) if rules else failure)
    return key


def run_outcomes(key: ExerciseKey, function: Function, runs: Runs | None = None) -> list[Outcome]:
    if runs:
        records = runs.records(function, key, AUTHOR_LIMITS)
    else:
        records = answer_here(function, replace(key.inputs(), forbidden=()), AUTHOR_LIMITS)
    return compare_cases(key, attempt_from(records, AUTHOR_LIMITS))


def _draw_cases(exercise: Exercise, secret: int | None) -> list[Case]:
    cases: dict[str, Case] = {}
    for seed in [PRACTICE_SEED] if secret is None else [PRACTICE_SEED, secret]:
        for group, (when, generate) in enumerate(exercise.groups.items()):
            # A stream for each group, so that editing one leaves the cases of the others alone.
            rng = np.random.default_rng([seed, zlib.crc32(f"{exercise.name} {when}".encode())])
            for arguments in generate(rng):
                arguments = encoded_case(exercise, arguments, f"a case for {when!r}")
                case = Case(group, seed == PRACTICE_SEED, arguments, None, None, [])
                cases.setdefault(json.dumps(case.arguments), case)
    if not cases or len({case.group for case in cases.values()}) < len(exercise.groups):
        raise exercise.fault(
            "it needs groups of cases, each with cases of its own. Yield them from a function "
            f'under @{exercise.name}.cases("…")'
        )
    return [cases[text] for text in sorted(cases, key=lambda text: (text.count(","), len(text)))]


def reference_results(exercise: Exercise, cases: Sequence[Any]) -> list[Any]:
    """The encoded result for each case's encoded arguments."""
    inputs, results = Inputs(exercise.name, packed(cases), labelled=True), []
    records = answer_here(exercise.reference, inputs, AUTHOR_LIMITS, vet_result)
    for arguments, record in zip(cases, records, strict=False):
        opaque = next(parts_marked(record.get("value"), "opaque"), None)
        if "value" in record and not opaque:
            results.append(record["value"])
            continue
        if opaque or record.get("error") == NotPlain.__name__:
            what = f"a value of type {opaque['opaque']}" if opaque else record["message"]
            problem = f"its result is not plain data: it holds {what}. Return only {PLAIN}"
        elif "limit" in record:
            problem = f"it {AUTHOR_LIMITS.explain(record['limit'])}. Use smaller cases"
        else:
            lines = [f"{record['error']}: {record['message']}", *record["lines"]]
            problem = "\n  at ".join(lines) + "\nMend the solution, or the case"
        call = show_call(exercise.name, exercise.parameters[: len(arguments)], decode(arguments))
        raise exercise.fault(
            f"no key can be made. The reference solution fails on {call}: {problem}"
        )
    return results


def _with_reference_values(exercise: Exercise, key: ExerciseKey) -> list[Case]:
    values = reference_results(exercise, [case.arguments for case in key.cases])
    return [
        replace(case, value=value, accept=_acceptable(exercise, case, has_tables(value)))
        for case, value in zip(key.cases, values, strict=True)
    ]


def _acceptable(exercise: Exercise, case: Case, labelled: bool) -> Any:
    if not exercise.acceptable:
        return None
    script = script_in(arguments := decode(case.arguments))
    rule = exercise.acceptable(*to_pandas(script.values if script else arguments))
    if script and len(script.observed) > 1 and rule is not None:
        if not isinstance(rule, list | tuple) or len(rule) != len(script.observed):
            raise exercise.fault(
                f"`accept` must return a tuple with an item for each of {listing(script.observed)}"
            )
        rule = dict(zip(script.observed, rule, strict=True))
    return encode_expected(rule, labelled)


@dataclass(frozen=True)
class _Swapped:
    """Not a closure, so that `Runs` knows it again in the next key."""

    exercise: Exercise

    def __call__(self, first: Any, second: Any, *rest: Any) -> Any:
        return self.exercise(second, first, *rest)


def _swapped(
    exercise: Exercise, key: ExerciseKey, runs: Runs | None
) -> Sequence[tuple[Mistake, list[Outcome]]]:
    """The mistake that comes free: taking two leading arrays the wrong way round."""
    first_two = decode(key.cases[0].arguments)[:2]
    if [type(argument) for argument in first_two] != [np.ndarray] * 2:
        return []
    outcomes = run_outcomes(key, _Swapped(exercise), runs)
    if len(outcomes) < len(key.cases) or not any(
        t.mismatch and not t.answer.error for t in outcomes
    ):
        return []
    return [(Mistake("swapped_arguments", SWAPPED.format(", ".join(key.parameters))), outcomes)]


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
