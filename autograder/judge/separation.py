"""Say what sets the failing cases apart from the passing ones, if something truly does."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from autograder.judge.comparison import is_sequence, shape_of
from autograder.judge.outcome import Outcome
from autograder.model.codec import decode, leaves
from autograder.model.key import ExerciseKey
from autograder.model.show import listing

# Several properties are tried, and one of them could split a few cases by luck.
MIN_WAYS_TO_SPLIT = 2000
MIN_PASSING = 3  # Fewer may be only the empty inputs, which have no property at all.


def _numbers(value: Any) -> list[float]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, int | float)]


def _holds_strings(value: Any) -> bool:
    return is_sequence(value) and any(isinstance(leaf, str) for leaf in leaves(value))


# Only what is seldom a side effect of something else, as a repeated value is of a tie.
_PROPERTIES: dict[str, Callable[[Any], bool]] = {
    "is empty": lambda v: is_sequence(v) and len(v) == 0,
    "has just one item": lambda v: is_sequence(v) and len(v) == 1,
    "is 0": lambda v: isinstance(v, int | float) and v == 0,
    "is negative": lambda v: isinstance(v, int | float) and v < 0,
    "holds a negative number": lambda v: is_sequence(v) and any(x < 0 for x in _numbers(v)),
    "is an array of integers": lambda v: isinstance(v, np.ndarray) and v.dtype.kind == "i",
    "is an array of floats": lambda v: isinstance(v, np.ndarray) and v.dtype.kind == "f",
    "has an even number of items": lambda v: is_sequence(v) and len(v) % 2 == 0,
    "has an odd number of items": lambda v: is_sequence(v) and len(v) % 2 == 1,
    "is not square": lambda v: len(shape := shape_of(v)) == 2 and shape[0] != shape[1],
}


def when_it_fails(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> str:
    """One sentence, or nothing."""
    fails = [bool(outcome.mismatch) for outcome in outcomes]
    if all(fails):
        return ""
    columns = list(zip(*(decode(outcome.case.arguments) for outcome in outcomes), strict=True))

    def by_property(properties: dict[str, Callable[[Any], bool]]) -> str:
        for words, has in properties.items():
            names = [
                f"`{name}` {words}"
                for name, column in zip(exercise.parameters, columns, strict=True)
                if all(has(value) == failed for value, failed in zip(column, fails, strict=True))
            ]
            if names:
                # Where two arguments always share the property, either may be the one at fault.
                return f"Your function is right except when {listing(names)}."
        return ""

    if fails.count(False) < MIN_PASSING:
        return _by_group(exercise, outcomes)
    is_telling = math.comb(len(fails), sum(fails)) >= MIN_WAYS_TO_SPLIT
    return (
        by_property({"holds strings": _holds_strings})
        or _by_group(exercise, outcomes)
        or (by_property(_PROPERTIES) if is_telling else "")
    )


def _by_group(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> str:
    failed = {outcome.case.group for outcome in outcomes if outcome.mismatch}
    passed = {outcome.case.group for outcome in outcomes if not outcome.mismatch}
    if failed & passed:
        return ""
    word, groups = ("except", failed) if len(failed) <= len(passed) else ("only", passed)
    when = listing([f"when {exercise.groups[group]}" for group in sorted(groups)])
    return f"Your function is right {word} {when}."
