"""Explanations that fit any exercise. Each is given only when it accounts for what went wrong."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from autograder.judge.comparison import find_mismatch, is_sequence, items, shape_of
from autograder.judge.outcome import Outcome, one_result
from autograder.model.answer import Attempt
from autograder.model.codec import leaves
from autograder.model.key import ExerciseKey
from autograder.model.show import listing

SWAPPED = "The arguments seem to be swapped. They arrive in the order `{}`."
# These only describe the outputs, and a wrong helper produces them all the time.
NEAR_MISSES = ("sign", "transposed", "reversed", "off_by_one", "rounded", "factor", "constant")
_PANDAS_ONLY = (
    "value_counts|unique|nunique|groupby|iloc|loc|values|index|apply|map|mode|columns|isin|idxmax"
    "|idxmin|to_numpy|to_list|iterrows|items|drop|dropna|sort_values|median|abs|empty|count"
)


def slip(
    exercise: ExerciseKey, attempt: Attempt, outcomes: Sequence[Outcome]
) -> tuple[str, str] | None:
    """Name and advice for a slip of Python, which hides whatever the function computes."""
    failed = [outcome.answer for outcome in outcomes if outcome.mismatch]
    first, wanted = failed[0], exercise.parameters
    if attempt.parameters != wanted and sorted(attempt.parameters) == sorted(wanted):
        return "swapped_arguments", SWAPPED.format(", ".join(wanted))
    none_can_be_right = any(
        not outcome.mismatch and outcome.answer.value is None for outcome in outcomes
    )
    only_none = all(not a.error and one_result(exercise, a.value) is None for a in failed)
    if only_none and not none_can_be_right:
        if all(answer.printed for answer in failed):
            return "printed", (
                "Your function printed something and returned None. `print` only shows a value; "
                "use `return` to hand it back."
            )
        return (
            "no_return",
            "Your function returned None. Does every path through it end in `return`?",
        )
    pandas = re.search(
        rf"'numpy.ndarray' object has no attribute '({_PANDAS_ONLY})'", first.message
    )
    if first.error == "AttributeError" and pandas:
        return "pandas_on_array", (
            f"`.{pandas[1]}` belongs to pandas, and your function is given NumPy arrays. "
            "Look for the NumPy way, such as `np.unique` or a boolean mask."
        )
    if first.error == "TypeError" and "positional argument" in first.message and not first.lines:
        return "signature", f"Your function must take the arguments `({', '.join(wanted)})`."
    if first.error == "RecursionError":
        return (
            "recursion",
            "Your code hit Python's recursion limit. Does every call reach a base case?",
        )
    if first.error == "SystemExit":
        return "exit", "Your code called `exit`, which ends the whole program. Use `return`."
    return None


def near_miss(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> tuple[str, str] | None:
    """Name and advice for answers that one simple change would make right throughout."""
    if any(outcome.answer.error or outcome.by_property for outcome in outcomes):
        return None
    for name, advice, spoil in _spoilers(outcomes):
        try:
            pairs = ((spoil(outcome.case.reference), outcome.answer.value) for outcome in outcomes)
            if not any(find_mismatch(spoilt, got, exercise.tolerance) for spoilt, got in pairs):
                return name, advice
        except (TypeError, ValueError):
            continue  # This change makes no sense for this kind of value.
    return None


def _spoilers(outcomes: Sequence[Outcome]) -> Iterator[tuple[str, str, Callable[[Any], Any]]]:
    yield "sign", "Your results have the right size but the wrong sign.", _each(lambda x: -x)
    yield "transposed", "Your result is transposed: its rows should be its columns.", _transposed
    yield "reversed", "Your results are right, but in reverse order.", lambda v: _sequence(v)[::-1]
    for step, side in ((1, "high"), (-1, "low")):
        advice = f"Your results are off by one: always 1 too {side}."
        yield "off_by_one", advice, _each(lambda x, step=step: x + step)
    for places in range(5):
        advice = "Your results are rounded. Return the full value, and round only to print it."
        yield "rounded", advice, _each(lambda x, places=places: round(x, places))
    pairs = [
        (wanted, got)
        for outcome in outcomes
        for wanted, got in zip(
            leaves(outcome.case.reference), leaves(outcome.answer.value), strict=False
        )
        if isinstance(wanted, int | float) and isinstance(got, int | float) and wanted
    ]
    if len({wanted for wanted, _ in pairs}) > 2:
        wanted, got = max(pairs, key=lambda pair: abs(pair[0]))
        if 0 < abs(factor := got / wanted) < np.inf:
            advice = f"Your results are off by a constant factor: always {factor:.4g} times ours."
            yield "factor", advice, _each(lambda x: x * factor)


def _each(change: Callable[..., float]) -> Callable[[Any], Any]:
    def apply(value: Any) -> Any:
        if not is_sequence(value) and not isinstance(value, int | float):
            raise TypeError
        return [apply(part) for part in items(value)] if is_sequence(value) else change(value)

    return apply


def _sequence(value: Any) -> list[Any]:
    if not is_sequence(value):
        raise TypeError
    return items(value)


def _transposed(value: Any) -> np.ndarray:
    if len(shape_of(value)) != 2:
        raise TypeError
    return np.array(value).T


def observations(exercise: ExerciseKey, outcomes: Sequence[Outcome], shown: Outcome) -> str:
    """What can be said for certain when no diagnosis fits."""
    sentences, mismatch = [], shown.mismatch
    is_plain_to_see = (
        mismatch and mismatch.kind == "value" and not is_sequence(shown.case.reference)
    )
    if mismatch and mismatch.kind != "error" and (mismatch.path or not is_plain_to_see):
        subject = f"In your result, `{mismatch.path}`" if mismatch.path else "Your result"
        sentences.append(f"{subject} {mismatch.detail}.")
    if mismatch and mismatch.kind == "nan":
        sentences.append("A nan usually comes from 0 / 0, or from 0 times the logarithm of 0.")
    failed = sorted({outcome.case.group for outcome in outcomes if outcome.mismatch})
    passed = sorted(set(range(len(exercise.groups))).difference(failed))
    if passed:
        word, groups = (
            ("except", failed) if len(failed) <= max(len(passed), 2) else ("only", passed)
        )
        when = listing([f"when {exercise.groups[group]}" for group in groups])
        sentences.append(f"Your function is right {word} {when}.")
    return " ".join(sentences)
