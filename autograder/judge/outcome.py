"""One case, with the answer that it got and what is wrong with that."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from autograder.judge.comparison import Mismatch, Rule, find_mismatch
from autograder.judge.rules import decode_expected
from autograder.model.answer import Answer, Attempt
from autograder.model.codec import decode
from autograder.model.key import Case, ExerciseKey
from autograder.model.show import show, show_call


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
            mismatch = find_mismatch(expected, answer.value, exercise.tolerance)
        outcomes.append(Outcome(case, expected, answer, mismatch))
    return outcomes


def one_result(exercise: ExerciseKey, value: Any) -> Any:
    """The first of a case's repeated results."""
    return value[0] if exercise.repeats > 1 and isinstance(value, list) and value else value


def call_of(exercise: ExerciseKey, case: Case) -> str:
    return show_call(exercise.name, exercise.parameters, decode(case.arguments))


def evidence(exercise: ExerciseKey, outcome: Outcome) -> list[str]:
    """The call, what came back, and what was expected."""
    answer, case = outcome.answer, outcome.case
    lines = [call_of(exercise, case)]
    if answer.error:
        lines += [f"raised {answer.error}: {answer.message}".rstrip(": ")]
        lines += [f"  at {line}" for line in answer.lines]
    else:
        value = one_result(exercise, answer.value)
        digits = 8 if show(value) == show(case.reference) else 4
        got, wanted = f"returned {show(value, digits)}", f"expected {show(case.reference, digits)}"
        if (
            isinstance(outcome.expected, Rule)
            and len(getattr(outcome.expected, "options", "..")) > 1
        ):
            wanted = f"one right answer is {show(case.reference)}"
        lines += [f"{got}, {wanted}"] if len(got + wanted) < 70 else [got, wanted]
    return [*lines, f"and printed: {answer.printed}"] if answer.printed else lines
