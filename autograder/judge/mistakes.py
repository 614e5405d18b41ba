"""Recognize a known mistake by its outputs."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from autograder.judge.comparison import find_mismatch
from autograder.judge.exceptions import kind_of_error
from autograder.judge.outcome import Outcome
from autograder.judge.rules import Estimate, RandomIndices, decode_expected
from autograder.model.codec import leaves
from autograder.model.key import ExerciseKey, Mistake

# A student may have patched a special case, and so be right in places where the mistake isn't.
MIN_COVERAGE = 0.6
# Two runs of one random mistake need not fail on quite the same cases.
MIN_RANDOM_AGREEMENT = 0.75


class Unpredictable(Exception):
    """Raised by a declared mistake on a case where rounding alone decides what it would return."""


def known_mistake(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> Mistake | None:
    """The mistake that accounts for every wrong answer, if one does."""
    first = next(outcome for outcome in outcomes if outcome.mismatch)
    is_random = isinstance(first.expected, Estimate | RandomIndices)
    best, best_fit = None, (0, 0.0)
    for index, mistake in enumerate(exercise.mistakes):
        telling = [t for t in outcomes if not _is_unpredictable(t.case.mistakes[index])]
        failed = [outcome for outcome in telling if outcome.mismatch]
        needed = len(failed) * (MIN_RANDOM_AGREEMENT if is_random else 1)
        alike = (
            does_the_same(exercise, outcome, outcome.case.mistakes[index]) for outcome in failed
        )
        explained = sum(alike if is_random else takewhile(bool, alike))
        coverage = explained / max(sum(t.case.mistakes[index] is not None for t in telling), 1)
        if explained >= needed and coverage >= MIN_COVERAGE and (explained, coverage) > best_fit:
            # Many things raise the same exception, so that counts only if it fits exactly.
            only_errors = all(outcome.answer.error for outcome in failed)
            if not only_errors or (coverage == 1 and len(failed) < len(telling)):
                best, best_fit = mistake, (explained, coverage)
    return best


def _is_unpredictable(known: dict[str, Any] | None) -> bool:
    return known is not None and known.get("error") == Unpredictable.__name__


def does_the_same(exercise: ExerciseKey, outcome: Outcome, known: dict[str, Any] | None) -> bool:
    if known is None or outcome.mismatch is None:
        return False
    if outcome.answer.error or "error" in known:
        # Older keys do not say what kind of error it was, and some errors have no kind.
        return outcome.answer.error == known.get("error") and (
            "kind" not in known or known["kind"] == kind_of_error(outcome.answer)
        )
    if "fault" in known:
        return outcome.mismatch.kind == known["fault"]
    wrong = decode_expected(known["value"])
    if isinstance(truth := outcome.expected, Estimate) and _are_alike(truth.value, wrong):
        # A mistake that scales the estimate scales its sampling error too.
        size = np.maximum(np.abs(leaves(truth.value)), np.ravel(truth.margin))
        ratio = np.abs(leaves(wrong)) / np.maximum(size, exercise.tolerance.absolute)
        wrong = Estimate(wrong, np.ravel(truth.margin) * np.maximum(ratio, 1))
    return find_mismatch(wrong, outcome.answer.value, exercise.tolerance) is None


def _are_alike(first: Any, second: Any) -> bool:
    numbers = leaves(second)
    return len(numbers) == len(leaves(first)) and all(isinstance(x, int | float) for x in numbers)
