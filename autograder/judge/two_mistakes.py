"""Recognize two known mistakes in one answer."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from autograder.judge.mistakes import does_the_same
from autograder.judge.outcome import Outcome
from autograder.judge.rules import decode_expected
from autograder.model.codec import leaves
from autograder.model.key import ExerciseKey, Mistake

Change = Callable[[np.ndarray], np.ndarray]
# Slips in the last step, which can come on top of any known mistake.
_SIGN = Mistake("sign", "Your results have the wrong sign.")
_ROUNDED = Mistake("rounded", "Your results are rounded. Return the full value.")
MIN_DISTINCT_VALUES = 4


def two_mistakes(
    exercise: ExerciseKey, outcomes: Sequence[Outcome]
) -> tuple[Mistake, Mistake] | None:
    if any(outcome.by_property for outcome in outcomes):
        return None  # A broken rule says too little about what broke it.
    return _side_by_side(exercise, outcomes) or _one_on_top(exercise, outcomes)


def _side_by_side(
    exercise: ExerciseKey, outcomes: Sequence[Outcome]
) -> tuple[Mistake, Mistake] | None:
    """Two that show on different cases. Where both apply, neither foretells the result."""
    failed = {i for i, outcome in enumerate(outcomes) if outcome.mismatch}
    suspects = []
    for index, mistake in enumerate(exercise.mistakes):
        known = {i: k for i, outcome in enumerate(outcomes) if (k := outcome.case.mistakes[index])}
        if known.keys() <= failed:
            same = {i for i in known if does_the_same(exercise, outcomes[i], known[i])}
            suspects.append((mistake, set(known), same))
    for (first, shows, same), (second, shows_too, same_too) in combinations(suspects, 2):
        alone, alone_too = shows - shows_too, shows_too - shows
        if (
            first.hint != second.hint
            and shows | shows_too == failed
            and min(len(alone), len(alone_too)) >= 2
            # Two mistakes that spoil nearly every case can agree with anything on the few left.
            and 2 * len(same | same_too) >= len(failed)
            and alone <= same
            and alone_too <= same_too
        ):
            return first, second
    return None


def _one_on_top(
    exercise: ExerciseKey, outcomes: Sequence[Outcome]
) -> tuple[Mistake, Mistake] | None:
    """One of the two only rescales the result, as the wrong base of a logarithm does."""
    right = _numbers([outcome.case.reference for outcome in outcomes])
    got = _numbers([outcome.answer.value for outcome in outcomes])
    if right is None or got is None or len(got) != len(right):
        return None
    if len(set(got[np.isfinite(got)].round(4).tolist())) < MIN_DISTINCT_VALUES:
        return None
    wrong = []
    for index, mistake in enumerate(exercise.mistakes):
        values = _numbers([_result_of(outcome, index) for outcome in outcomes])
        if values is not None and len(values) == len(right):
            wrong.append((mistake, values))

    def are_close(first: np.ndarray, second: np.ndarray) -> bool:
        tolerance = exercise.tolerance
        return np.allclose(first, second, tolerance.relative, tolerance.absolute, equal_nan=True)

    for outer, change in _last_steps(right, wrong, are_close):
        if are_close(change(right), got):
            return None  # That one is enough.
        for inner, values in wrong:
            if inner.hint != outer.hint and are_close(change(values), got):
                return None if are_close(values, got) else (inner, outer)
    return None


def _last_steps(
    right: np.ndarray,
    wrong: Sequence[tuple[Mistake, np.ndarray]],
    are_close: Callable[[np.ndarray, np.ndarray], bool],
) -> Iterator[tuple[Mistake, Change]]:
    def line(slope: float, offset: float) -> Change:
        return lambda values: slope * values + offset

    def rounding(places: int) -> Change:
        return lambda values: values.round(places)

    low, high = right.argmin(), right.argmax()
    if right[high] > right[low]:
        for mistake, values in wrong:
            slope = (values[high] - values[low]) / (right[high] - right[low])
            change = line(slope, values[low] - slope * right[low])
            if slope and np.isfinite(slope) and are_close(change(right), values):
                yield mistake, change
    yield _SIGN, line(-1, 0)
    for places in (2, 3, 4):
        yield _ROUNDED, rounding(places)


def _result_of(outcome: Outcome, index: int) -> Any:
    known = outcome.case.mistakes[index]
    return outcome.case.reference if known is None else decode_expected(known.get("value"))


def _numbers(values: list[Any]) -> np.ndarray | None:
    flat = leaves(values)
    if not flat or not all(isinstance(leaf, int | float) for leaf in flat):
        return None
    return np.array(flat, dtype=float)
