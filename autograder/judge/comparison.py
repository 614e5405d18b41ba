"""Compare an answer with what was expected, by meaning: type, then shape, then value."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from autograder.judge.tables import table_fault
from autograder.model.key import Tolerance
from autograder.model.show import count, kind_of, show
from autograder.model.tables import Table


@dataclass(frozen=True)
class Mismatch:
    """The first way in which an answer is wrong. `path` leads to it, as in `[2]['left']`."""

    kind: str
    # A function, where the words are costly: most mismatches are counted and never read.
    words: str | Callable[[], str]
    path: str = ""
    # At each level of the path, how many parts were right before this one.
    progress: tuple[int, ...] = ()

    @property
    def detail(self) -> str:
        return self.words() if callable(self.words) else self.words

    def inside(self, key: Any, position: int | None = None) -> "Mismatch":
        progress = (key if position is None else position, *self.progress)
        return Mismatch(self.kind, self.words, f"[{key!r}]{self.path}", progress)


class Rule:
    """An expected value that more than one answer can meet. The rules are in `rules`."""

    # True if wrong answers are alike when they break the rule alike, whatever their values.
    by_property: ClassVar[bool] = False

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        raise NotImplementedError


def is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def items(sequence: Any) -> list[Any]:
    return sequence.tolist() if isinstance(sequence, np.ndarray) else list(sequence)


def shape_of(value: Any) -> tuple[int, ...]:
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.shape
    return (len(value), *(shape_of(value[0]) if len(value) else ())) if is_sequence(value) else ()


def wrong_type(got: Any, wanted: str) -> Mismatch:
    return Mismatch("type", f"is {kind_of(got)}, but should be {wanted}")


def find_mismatch(expected: Any, got: Any, tolerance: Tolerance) -> Mismatch | None:
    if isinstance(expected, int | float):
        return _number_mismatch(expected, got, tolerance)
    if isinstance(expected, Rule):
        return expected.mismatch(got, tolerance)
    if isinstance(expected, dict):
        return _mapping_mismatch(expected, got, tolerance)
    if is_sequence(expected):
        return _sequence_mismatch(expected, got, tolerance)
    if isinstance(expected, Table):
        fault = table_fault(expected, got, lambda ours, own: find_mismatch(ours, own, tolerance))
        return Mismatch(*fault) if fault else None
    if type(got) is not type(expected):
        return wrong_type(got, kind_of(expected))
    return None if got == expected else Mismatch("value", f"is {show(got)}, not {show(expected)}")


def _number_mismatch(expected: float, got: Any, tolerance: Tolerance) -> Mismatch | None:
    if not isinstance(got, int | float):
        return wrong_type(got, kind_of(expected))
    # A count that is out by one is wrong, however large it is.
    relative = tolerance.relative if isinstance(expected, float) else 0
    if math.isclose(got, expected, rel_tol=relative, abs_tol=tolerance.absolute):
        return None
    if math.isnan(got):
        return None if math.isnan(expected) else Mismatch("nan", f"is nan, not {show(expected)}")

    def words() -> str:
        digits = 4 if show(got) != show(expected) else 8
        return f"is {show(got, digits)}, not {show(expected, digits)}"

    return Mismatch("value", words)


def _mapping_mismatch(expected: dict[Any, Any], got: Any, tolerance: Tolerance) -> Mismatch | None:
    if not isinstance(got, dict):
        return wrong_type(got, "a dict")
    if missing := [key for key in expected if key not in got]:
        return Mismatch("keys", f"lacks the key {show(missing[0])}")
    if extra := [key for key in got if key not in expected]:
        return Mismatch("keys", f"should not have the key {show(extra[0])}")
    for position, (key, part) in enumerate(expected.items()):
        if mismatch := find_mismatch(part, got[key], tolerance):
            return mismatch.inside(key, position)
    return None


def _sequence_mismatch(expected: Any, got: Any, tolerance: Tolerance) -> Mismatch | None:
    if not is_sequence(got):
        return wrong_type(got, kind_of(expected))
    if len(expected) == len(got) == 0:
        return None
    if isinstance(expected, np.ndarray) and shape_of(got) != shape_of(expected):
        return Mismatch(
            "shape", f"has shape {shape_of(got)}, but should have shape {expected.shape}"
        )
    if len(got) != len(expected):
        return Mismatch("shape", f"has {count(len(got), 'item')}, but should have {len(expected)}")
    for index, (wanted, part) in enumerate(zip(items(expected), items(got), strict=True)):
        if mismatch := find_mismatch(wanted, part, tolerance):
            return mismatch.inside(index)
    return None
