"""One case, with the answer that it got and what is wrong with that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from autograder.judge.comparison import Mismatch, Rule, find_mismatch, is_sequence, items
from autograder.judge.rules import AnyOrder, Between, OneOf, RandomIndices, decode_expected
from autograder.judge.tables import in_the_form_of
from autograder.model.answer import Answer, Attempt
from autograder.model.codec import decode
from autograder.model.key import Case, ExerciseKey, Tolerance
from autograder.model.script import Script
from autograder.model.show import show, show_call, show_step


@dataclass(frozen=True)
class Outcome:
    case: Case
    expected: Any
    answer: Answer
    mismatch: Mismatch | None

    @property
    def by_property(self) -> bool:
        return isinstance(self.expected, Rule) and self.expected.by_property


@lru_cache(maxsize=4096)
def expected_of(case: Case) -> Any:
    return case.reference if case.accept is None else decode_expected(case.accept)


def compare_cases(exercise: ExerciseKey, attempt: Attempt) -> list[Outcome]:
    """An outcome for each case that was answered."""
    outcomes = []
    for case, answer in zip(exercise.cases, attempt.answers, strict=False):
        expected = expected_of(case)
        mismatch: Mismatch | None = Mismatch("error", answer.error)
        if not answer.error:
            if exercise.has_tables:
                model = [case.reference] * len(answer.value) if _repeats(exercise, answer) else None
                value = in_the_form_of(model or case.reference, answer.value)
                answer = replace(answer, value=value)
            mismatch = find_mismatch(expected, answer.value, exercise.tolerance)
        outcomes.append(Outcome(case, expected, answer, mismatch))
    return outcomes


def _repeats(exercise: ExerciseKey, answer: Answer) -> bool:
    return exercise.repeats > 1 and isinstance(answer.value, list)


def first_to_show(outcomes: Sequence[Outcome]) -> Outcome:
    """Cases come smallest first. A practice case is one that the student can rerun with check()."""
    failed = [outcome for outcome in outcomes if outcome.mismatch]
    return next((outcome for outcome in failed if outcome.case.practice), failed[0])


def one_result(exercise: ExerciseKey, value: Any) -> Any:
    """The first of a case's repeated results."""
    return value[0] if exercise.repeats > 1 and isinstance(value, list) and value else value


def call_of(exercise: ExerciseKey, case: Case) -> str:
    return show_call(exercise.name, exercise.parameters, decode(case.arguments))


def evidence(exercise: ExerciseKey, outcome: Outcome) -> list[str]:
    """The call, what came back, and what was expected."""
    answer, case = outcome.answer, outcome.case
    lines, subject = [call_of(exercise, case)], ""
    if exercise.is_class:
        script = decode(case.arguments)[0]
        title, outcome = _failing_step(exercise, script, outcome)
        steps = (script.up_to(title) if title else script).steps
        lines = [show_step(exercise.name, step) for step in steps]
        answer, case, subject = outcome.answer, outcome.case, f"{title} " if title else ""
    if answer.error:
        lines += [f"{subject}raised {answer.error}: {answer.message}".rstrip(": ")]
        lines += [f"  at {line}" for line in answer.lines if f"{line} " != subject]
    else:
        value = one_result(exercise, answer.value)
        if isinstance(outcome.expected, RandomIndices) and isinstance(answer.value, list):
            value = next(filter(outcome.expected.draw_mismatch, answer.value), value)
        right = _nearest_right(outcome.expected, value, case.reference, exercise.tolerance)
        digits = 8 if show(value) == show(right) else 4
        got, wanted = f"returned {show(value, digits)}", f"expected {show(right, digits)}"
        got = subject + (got if "(" in subject or not subject else f"is {show(value, digits)}")
        if _leaves_a_choice(outcome.expected):
            wanted = f"one right answer is {show(right, digits)}"
        lines += [f"{got}, {wanted}"] if len(got + wanted) < 70 else [got, wanted]
    return [*lines, f"and printed: {answer.printed}"] if answer.printed else lines


def _failing_step(exercise: ExerciseKey, script: Script, outcome: Outcome) -> tuple[str, Outcome]:
    """The title of the first step that goes wrong, and the outcome of that step alone."""
    answer, expected = outcome.answer, outcome.expected
    if answer.error:
        return next((line for line in answer.lines[:1] if line in script.titles), ""), outcome
    if len(script.observed) == 1:
        return script.observed[0], outcome
    if isinstance(expected, dict) and isinstance(answer.value, dict):
        for title, wanted in expected.items():
            if mismatch := find_mismatch(
                wanted, got := answer.value.get(title), exercise.tolerance
            ):
                case = replace(outcome.case, value=dict(outcome.case.value["dict"])[title])
                return title, Outcome(case, wanted, replace(answer, value=got), mismatch)
    return "", outcome


def _leaves_a_choice(expected: Any) -> bool:
    if isinstance(expected, OneOf):
        return len(expected.options) > 1 or _leaves_a_choice(expected.options[0])
    if isinstance(expected, dict | list | tuple):
        parts = expected.values() if isinstance(expected, dict) else expected
        return any(map(_leaves_a_choice, parts))
    return isinstance(expected, Rule)


def _nearest_right(expected: Any, got: Any, reference: Any, tolerance: Tolerance) -> Any:
    """The right answer that a mismatch speaks of. Where ties are broken, ours may be another."""
    if not _leaves_a_choice(expected) and not find_mismatch(expected, reference, tolerance):
        return reference

    def nearest(part: Any, key: Any) -> Any:
        return _nearest_right(part, _part(got, key), _part(reference, key), tolerance)

    match expected:
        case OneOf():
            return _nearest_right(expected.nearest(got, tolerance)[0], got, reference, tolerance)
        case Between():
            fits = (x for x in (got, reference) if not expected.mismatch(x, tolerance))
            return next(fits, (expected.low + expected.high) / 2)
        case AnyOrder() if expected.mismatch(reference, tolerance):
            return [_nearest_right(member, None, None, tolerance) for member in expected.members]
        case Rule():
            return reference
        case dict():
            return {key: nearest(part, key) for key, part in expected.items()}
        case list() | tuple():
            parts = [nearest(part, index) for index, part in enumerate(expected)]
            return np.array(parts) if isinstance(reference, np.ndarray) else type(expected)(parts)
    return expected


def _part(value: Any, key: Any) -> Any:
    if isinstance(value, dict):
        return value.get(key)
    has_it = is_sequence(value) and isinstance(key, int) and 0 <= key < len(value)
    return items(value)[key] if has_it else None
