"""Explanations that fit any exercise. Each is given only when it accounts for what went wrong."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from autograder.judge.comparison import find_mismatch, is_sequence, items, shape_of
from autograder.judge.outcome import Outcome, first_to_show, one_result
from autograder.model.answer import Attempt
from autograder.model.codec import Opaque, decode, leaves
from autograder.model.key import ExerciseKey
from autograder.model.show import show

SWAPPED = "The arguments seem to be swapped. They arrive in the order `{}`."
# These only describe the outputs, and a wrong helper produces them all the time.
NEAR_MISSES = (
    *("sign", "transposed", "reversed", "off_by_one", "rounded", "rounded_early", "truncated"),
    *("factor", "complement", "squared", "square_root", "wrong_items", "constant"),
)
_FUNCTIONS = ("function", "method", "builtin_function_or_method")


def slip(
    exercise: ExerciseKey, attempt: Attempt, outcomes: Sequence[Outcome]
) -> tuple[str, str] | None:
    """Name and advice for a slip of Python, which hides whatever the function computes."""
    failed = [outcome.answer for outcome in outcomes if outcome.mismatch]
    first, wanted = failed[0], exercise.parameters
    is_reordered = attempt.parameters != wanted and sorted(attempt.parameters) == sorted(wanted)
    if is_reordered and (first.error or not _order_is_immaterial(exercise, attempt.parameters)):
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
        return "no_return", (
            "Your function returned None. Either it got to its end without a `return`, or the "
            "value that it returned was itself None."
        )
    if first.error == "TypeError" and "positional argument" in first.message and not first.lines:
        return "signature", f"Your function must take the arguments `({', '.join(wanted)})`."
    return None


def _order_is_immaterial(exercise: ExerciseKey, parameters: Sequence[str]) -> bool:
    """Whether only two leading arrays are exchanged, and the key found no harm in that."""
    first_two = decode(exercise.cases[0].arguments)[:2]
    return (
        parameters[2:] == exercise.parameters[2:]
        and all(isinstance(argument, np.ndarray) for argument in first_two)
        and first_two[0].shape == first_two[1].shape
        and all(mistake.name != "swapped_arguments" for mistake in exercise.mistakes)
    )


def near_miss(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> tuple[str, str] | None:
    """Name and advice for answers that one simple change would make right throughout."""
    if any(outcome.answer.error or outcome.by_property for outcome in outcomes):
        return None
    # Zeros throughout are what many things round to, and say nothing about rounding.
    if is_constant(outcomes):
        return None
    for name, advice, spoil in _spoilers(outcomes):
        try:
            pairs = ((spoil(outcome.case.reference), outcome.answer.value) for outcome in outcomes)
            if not any(find_mismatch(spoilt, got, exercise.tolerance) for spoilt, got in pairs):
                return name, advice
        except (TypeError, ValueError, OverflowError):
            continue  # This change makes no sense for this kind of value.
    return _rounded_early(outcomes) or _wrong_items(outcomes)


def _wrong_items(outcomes: Sequence[Outcome]) -> tuple[str, str] | None:
    """For sequences that hold right items, but too few, too many or in another order."""
    pairs = [(o.answer.value, o.case.reference) for o in outcomes if o.mismatch]
    if len(pairs) < 3 or not all(is_sequence(a) and is_sequence(b) for a, b in pairs):
        return None
    lists = [[[show(item) for item in items(side)] for side in pair] for pair in pairs]
    if sum(len(set(got)) > 1 for got, _ in lists) < 2:
        return None  # Too little to go on.
    patterns: dict[str, Callable[[list[str], list[str]], bool]] = {
        "the last one is missing": lambda got, ours: got == ours[:-1],
        "the first one is missing": lambda got, ours: got == ours[1:],
        "they stop too soon": lambda got, ours: got == ours[: len(got)],
        "there is one too many at the end": lambda got, ours: got[:-1] == ours,
        "more follow that do not belong": lambda got, ours: got[: len(ours)] == ours,
        "they are in another order": lambda got, ours: sorted(got) == sorted(ours),
    }
    for words, fits in patterns.items():
        if all(got != ours and fits(got, ours) for got, ours in lists):
            return "wrong_items", f"Your result has the right items, except that {words}."
    return None


def _rounded_early(outcomes: Sequence[Outcome]) -> tuple[str, str] | None:
    """For results that are all very near, in a way that no rounding of ours reproduces."""
    failed = [outcome for outcome in outcomes if outcome.mismatch]
    wanted = leaves([outcome.case.reference for outcome in failed])
    got = leaves([outcome.answer.value for outcome in failed])
    if (
        len(failed) < 2
        or len(got) != len(wanted)
        or any(outcome.mismatch and outcome.mismatch.kind != "value" for outcome in failed)
        or not all(isinstance(x, float) and math.isfinite(x) for x in wanted)
        or not all(isinstance(x, int | float) and math.isfinite(x) for x in got)
    ):
        return None
    error = max(abs(x - y) / max(abs(y), 1) for x, y in zip(got, wanted, strict=True))
    for places in range(2, 6):
        if error <= 5 * 10**-places and all(round(x, places) == x for x in got):
            if all(round(y, places) == y for y in wanted):
                return None
            return "rounded_early", (
                f"Your results are close, but rounded to {places} decimals, and the last of those "
                "can be off, as happens when a value is rounded and then used. Keep every digit "
                "until the end, and round only to print."
            )
    allowed = 0.01 if 2 * len(failed) > len(outcomes) else 0.002
    if error <= allowed and max(map(abs, wanted)) > 20 * error:
        return "rounded_early", (
            "Your results are very close, but not close enough. Look for a value that is rounded "
            "along the way or cut by `//`, a constant typed with few digits, or a small number "
            "added for safety."
        )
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
    advice = (
        "Your results have lost their decimals. `//` and `int` cut them off, and so does storing "
        "them in an array of integers."
    )
    yield "truncated", advice, _each(math.floor)
    pairs = [
        (wanted, got)
        for outcome in outcomes
        for wanted, got in zip(
            leaves(outcome.case.reference), leaves(outcome.answer.value), strict=False
        )
        if isinstance(wanted, int | float) and isinstance(got, int | float) and wanted
    ]
    if len({wanted for wanted, _ in pairs}) > 2:
        yield "complement", "Your results are 1 minus the right ones.", _each(lambda x: 1 - x)
        yield "squared", "Your results are the squares of the right ones.", _each(lambda x: x * x)
        yield "square_root", "Your results are the square roots of ours.", _each(math.sqrt)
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


def is_constant(outcomes: Sequence[Outcome]) -> bool:
    """Whether varied questions all got one answer, or arrays filled with one number."""
    values = [outcome.answer.value for outcome in outcomes if not outcome.answer.error]
    wanted = [outcome.case.reference for outcome in outcomes if not outcome.answer.error]

    def varies(results: list[object]) -> bool:
        return all(
            any(len(set(map(show, p))) > 1 for p in pairwise(v)) for v in (results, leaves(results))
        )

    return not varies(values) and varies(wanted)


def gives_one_answer(outcomes: Sequence[Outcome]) -> str:
    """Words for a constant, unless they would hide something more telling, such as a nan."""
    values = [outcome.answer.value for outcome in outcomes]
    kinds = {outcome.mismatch.kind for outcome in outcomes if outcome.mismatch}
    if kinds != {"value"} or _is_infinite(values) or not is_constant(outcomes):
        return ""
    if len(set(map(show, values))) > 1:
        return f"Every item that your function returns is {show(leaves(values)[0])}."
    return "Your function gave the same answer for every input that we tried."


def _kinds_vary(outcomes: Sequence[Outcome]) -> bool:
    """Whether the right kind of result depends on the input, as when a tree may be one leaf."""
    references = [outcome.case.reference for outcome in outcomes]
    return len({(value is None, isinstance(value, dict)) for value in references}) > 1


def _is_infinite(value: Any) -> bool:
    return any(isinstance(leaf, float) and math.isinf(leaf) for leaf in leaves(value))


def observations(outcomes: Sequence[Outcome]) -> str:
    """What can be said for certain about a wrong value, when no diagnosis fits."""
    shown = first_to_show(outcomes)
    sentences, mismatch, value = [], shown.mismatch, shown.answer.value
    assert mismatch
    if mismatch.path or mismatch.kind != "value" or is_sequence(shown.case.reference):
        subject = (
            f"The item at `{mismatch.path}` in your result" if mismatch.path else "Your result"
        )
        if mismatch.kind == "type" and _kinds_vary(outcomes):
            subject = f"For this input, {subject[0].lower()}{subject[1:]}"
        sentences.append(f"{subject} {mismatch.detail}.")
    if mismatch.kind == "nan":
        sentences.append(
            "A nan usually comes from 0 / 0, from 0 times the logarithm of 0, from the mean of no "
            "items, or from the logarithm or square root of a negative number."
        )
    elif any(o.mismatch and o.mismatch.kind == "nan" and o.case.practice for o in outcomes):
        sentences.append(
            "For some other inputs you return nan, which usually comes from 0 / 0, from 0 times "
            "the logarithm of 0, or from the mean of no items."
        )
    if _is_infinite(value) and not _is_infinite(shown.case.reference):
        sentences.append(
            "An inf comes from dividing by 0, from the logarithm of 0, or from a starting value "
            "that was never replaced."
        )
    if any(leaf == Opaque(kind) for leaf in leaves(value) for kind in _FUNCTIONS):
        sentences.append("That is a function, not its result. Call it, with round brackets.")
    return " ".join(sentences)
