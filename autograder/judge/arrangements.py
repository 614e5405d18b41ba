"""Recognize right values that come back in another arrangement."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from autograder.judge.comparison import find_mismatch, is_sequence, items, shape_of
from autograder.judge.outcome import Outcome, one_result
from autograder.judge.rules import Folds
from autograder.model.codec import leaves
from autograder.model.key import ExerciseKey
from autograder.model.show import kind_of

# From a student's result, and the case that it answers, to what they may have meant.
Mend = Callable[[Any, Outcome], Any]
_ORDINALS = ("first", "second", "third")


def rearranged(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> tuple[str, str] | None:
    """Name and advice, if one way of rearranging makes every wrong result right."""
    failed = [outcome for outcome in outcomes if outcome.mismatch]
    if len({repr(outcome.case.reference) for outcome in failed}) < 2:
        return None  # One value can fit by chance.

    def mends(mend: Mend, outcome: Outcome) -> bool:
        value = outcome.answer.value
        try:
            if exercise.repeats > 1:
                mended = [mend(result, outcome) for result in value]
            else:
                mended = mend(value, outcome)
            return not find_mismatch(outcome.expected, mended, exercise.tolerance)
        except (TypeError, ValueError, LookupError, ArithmeticError):
            return False  # This makes no sense for this kind of value.

    got, wanted = one_result(exercise, failed[-1].answer.value), failed[-1].case.reference
    for name, advice, mend in _candidates(got, wanted):
        if all(mends(mend, outcome) for outcome in failed):
            return name, advice
    return None


def _candidates(got: Any, wanted: Any) -> Iterator[tuple[str, str, Mend]]:
    if isinstance(got, dict) and not isinstance(wanted, dict):
        advice = "The values in your dict are right. Return just those, in order, without keys."
        yield "in_a_dict", advice, lambda v, _: list(dict(v).values())
        yield "in_a_dict", advice, lambda v, _: [v[key] for key in sorted(dict(v))]
    if isinstance(got, set) and is_sequence(wanted):
        advice = "Your items are right, but they are in a set, which has no order. Return a list."
        yield "in_a_set", advice, lambda v, outcome: _in_order_of(outcome.case.reference, v)
    if all(isinstance(leaf, str) for leaf in leaves(got)):
        advice = "Your values are right, but they are text. Return numbers, not strings."
        yield "as_text", advice, lambda v, _: np.array(v, dtype=str).astype(float).tolist()
    if is_sequence(got):
        yield from _wrappings(got, wanted)
    if isinstance(wanted, tuple):
        yield from _of_a_tuple(len(wanted))
    elif is_sequence(wanted) and len(wanted) and isinstance(wanted[0], tuple):
        yield from _of_pairs()
    if isinstance(wanted, int | float):
        yield from _unfinished()
    elif isinstance(wanted, np.ndarray):
        advice = (
            f"Your values are right, but have shape {shape_of(got)} where the result should have "
            f"shape {wanted.shape}."
        )
        yield "reshaped", advice, lambda v, o: np.reshape(leaves(v), o.case.reference.shape)


def _wrappings(got: Any, wanted: Any) -> Iterator[tuple[str, str, Mend]]:
    advice = (
        f"Your value is right, but it is wrapped in {kind_of(got)}. Return what is inside: look "
        "for extra brackets, a stray comma, or a slice where an index would do."
    )
    yield "wrapped", advice, lambda v, _: _parts(v, 1)[0]
    size = len(got)
    if isinstance(got, tuple | list) and size in (2, 3) and not isinstance(wanted, tuple):
        for index in range(size):
            advice = (
                f"Your result is {kind_of(got)}, but should be {kind_of(wanted)}. Its "
                f"{_ORDINALS[index]} item is the right answer: return only that."
            )
            yield "extra_parts", advice, lambda v, _, i=index: _parts(v, size)[i]  # type: ignore[misc]


def _of_a_tuple(size: int) -> Iterator[tuple[str, str, Mend]]:
    def exchanged(first: int, second: int) -> Mend:
        def mend(value: Any, _: Outcome) -> Any:
            parts = _parts(value, size)
            parts[first], parts[second] = parts[second], parts[first]
            return parts

        return mend

    def completed(index: int) -> Mend:
        return lambda v, o: [v if i == index else part for i, part in enumerate(o.case.reference)]

    advice = (
        f"Your values are right, but they are grouped item by item. Return {size} separate "
        "sequences, each holding one kind of value."
    )
    yield "zipped", advice, lambda v, _: list(zip(*(_parts(p, size) for p in v), strict=True))
    for second, ordinal in enumerate(_ORDINALS[:size]):
        for first in range(second):
            advice = (
                f"Your values are right, but the {_ORDINALS[first]} and the {ordinal} have changed "
                "places. The statement gives their order."
            )
            yield "parts_swapped", advice, exchanged(first, second)
        advice = f"You return only the {ordinal} of the {size} parts, and it is right. Return all."
        yield "one_part", advice, completed(second)


def _of_pairs() -> Iterator[tuple[str, str, Mend]]:
    advice = (
        "Your values are right, but you return two lists: all the first halves, then all the "
        "second halves. Return one list of pairs, each holding the two halves that belong "
        "together. `zip` pairs up two lists."
    )
    yield "unzipped", advice, lambda v, _: list(zip(*_parts(v, 2), strict=True))
    advice = "Your pairs are right, but the two halves of each have changed places."
    yield "parts_swapped", advice, lambda v, _: [_parts(pair, 2)[::-1] for pair in v]
    advice = (
        "Your values are right, but they stand one after another in a flat list. Put the two "
        "halves that belong together in a pair: `append((a, b))`."
    )
    yield "flattened", advice, lambda v, _: list(zip(v[::2], v[1::2], strict=True))
    for half in (1, 0):
        advice = (
            f"You return only the {_ORDINALS[half]} half of each pair, and those are right. Each "
            "item of the list should be a pair that holds both halves."
        )
        yield "half_of_each_pair", advice, lambda v, o, h=half: _paired(v, o, h)  # type: ignore[misc]


def _unfinished() -> Iterator[tuple[str, str, Mend]]:
    steps: dict[str, Callable[[Any], Any]] = {"sum": np.sum, "mean": np.mean}
    for word, step in steps.items():
        advice = (
            f"You return several values, where one number is wanted. Their {word} is the right "
            "answer, so the last step is missing."
        )
        yield "not_reduced", advice, lambda v, _, f=step: float(f(_parts(v)))  # type: ignore[misc]
    advice = "You return the items themselves. There are as many as there should be: count them."
    yield "not_counted", advice, lambda v, _: len(v if isinstance(v, set) else _parts(v))


def _parts(value: Any, size: int | None = None) -> list[Any]:
    if not is_sequence(value) or len(value) == 0 or size not in (None, len(value)):
        raise TypeError
    return items(value)


def _in_order_of(reference: Any, members: Any) -> list[Any]:
    if not isinstance(members, set) or len(members) != len(reference):
        raise TypeError
    return sorted(members, key=items(reference).index)


def _paired(halves: Any, outcome: Outcome, half: int) -> list[Any]:
    """Give each half its partner. Folds may be laid out in any way, so theirs is worked out."""
    if isinstance(outcome.expected, Folds):
        rows = set(range(outcome.expected.n))
        others = [sorted(rows.difference(part)) for part in halves]
    else:
        others = [pair[1 - half] for pair in outcome.case.reference]
    return list(zip(*((others, halves) if half else (halves, others)), strict=True))
