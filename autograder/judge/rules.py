"""The general rules for exercises that have more than one right answer.

A key names a rule and gives its fields as plain data. `OneOf`, `Between` and `AnyOrder` can stand
anywhere inside an expected value, such as at one node of a tree.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from autograder.judge.comparison import (
    Mismatch,
    Rule,
    find_mismatch,
    is_sequence,
    items,
    wrong_type,
)
from autograder.model.codec import decode, encode, leaves
from autograder.model.key import Tolerance
from autograder.model.show import count, show

# The chance that a right random function fails one case. An exercise has far fewer than 1,000.
FALSE_ALARM = 1e-9


@dataclass(frozen=True)
class OneOf(Rule):
    """Any of these, as when splits tie."""

    options: Sequence[Any]

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        mismatches = []
        for option in self.options:
            if not (mismatch := find_mismatch(option, got, tolerance)):
                return None
            mismatches.append(mismatch)
        # The option that matched furthest is the one that the student was aiming at.
        return max(mismatches, key=lambda mismatch: mismatch.path.count("["))


@dataclass(frozen=True)
class Between(Rule):
    """A number with low <= x < high, such as a threshold between two data points."""

    low: float
    high: float

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        if not isinstance(got, int | float):
            return wrong_type(got, "a single number")
        if self.low <= got < self.high:
            return None
        wanted = f"at least {show(self.low)} and below {show(self.high)}"
        return Mismatch("value", f"is {show(got)}, but should be {wanted}")


@dataclass(frozen=True)
class AnyOrder(Rule):
    """These items, each once, in any order. No item of an answer may fit two unequal ones."""

    members: Sequence[Any]

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        if not (is_sequence(got) or isinstance(got, set)):
            return wrong_type(got, "a list")
        if len(got) != len(self.members):
            wanted = len(self.members)
            return Mismatch("shape", f"has {count(len(got), 'item')}, but should have {wanted}")
        unused = items(self.members)
        for part in items(got):
            fits = (
                i for i, member in enumerate(unused) if not find_mismatch(member, part, tolerance)
            )
            if (index := next(fits, None)) is None:
                return Mismatch(
                    "value", f"holds {show(part)}, which does not belong or is repeated"
                )
            del unused[index]
        return None


@dataclass(frozen=True)
class Estimate(Rule):
    """A simulated number, tuple or array: each entry within its `margin` of the true `value`."""

    value: Any
    margin: Any

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        if mismatch := find_mismatch(self.value, got, Tolerance(absolute=math.inf)):
            return mismatch
        centres = leaves(self.value)
        margins = np.broadcast_to(np.ravel(self.margin), len(centres)).tolist()
        for entry, centre, margin in zip(leaves(got), centres, margins, strict=True):
            if not abs(entry - centre) <= margin + tolerance.absolute:
                chance = f"chance alone would leave it within {show(margin)} of {show(centre)}"
                return Mismatch("value", f"gives {show(entry)}, where {chance}")
        return None


@dataclass(frozen=True)
class Accuracy(Rule):
    """Predictions that agree with at least the share `at_least` of these labels."""

    labels: np.ndarray
    at_least: float
    by_property = True

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        if (
            mismatch := find_mismatch(self.labels, got, tolerance)
        ) is None or mismatch.kind == "shape":
            return mismatch
        if not is_sequence(got) or any(
            type(part) not in (int, float, bool, str) for part in items(got)
        ):
            return wrong_type(got, "an array with one label for each row")
        predictions, classes = items(got), set(items(self.labels))
        if strays := [label for label in predictions if label not in classes]:
            return Mismatch("stray", f"holds {show(strays[0])}, which is not one of the classes")
        share = np.mean([a == b for a, b in zip(predictions, items(self.labels), strict=True)])
        if share >= self.at_least:
            return None
        kind = "constant" if len(set(predictions)) == 1 else "inverted" if share < 0.25 else "low"
        return Mismatch(kind, f"is right on {share:.0%} of the rows, and needs {self.at_least:.0%}")


def _indices_mismatch(got: Any, n: int) -> Mismatch | None:
    if not is_sequence(got):
        return wrong_type(got, "an array of row numbers")
    for index in items(got):
        if isinstance(index, bool) or not isinstance(index, int | float):
            return Mismatch("type", f"holds {show(index)}, but should hold only row numbers")
        if not (0 <= index < n and index == int(index)):
            return Mismatch("range", f"holds {show(index)}, but the rows are numbered 0 to {n - 1}")
    return None


def _parts_mismatch(got: Any, parts: int, n: int) -> Mismatch | None:
    if not is_sequence(got) or len(got) != parts:
        return wrong_type(got, f"{parts} arrays of row numbers")
    mismatches = ((i, _indices_mismatch(part, n)) for i, part in enumerate(items(got)))
    return next((mismatch.inside(i) for i, mismatch in mismatches if mismatch), None)


@dataclass(frozen=True)
class Folds(Rule):
    """k (train, test) pairs whose test parts partition range(n), with sizes within one."""

    n: int
    k: int
    by_property = True

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        if not is_sequence(got):
            return wrong_type(got, f"a list of {self.k} (train, test) pairs")
        if len(got) != self.k:
            return Mismatch(
                "count", f"has {count(len(got), 'item')}, but should have {self.k} pairs"
            )
        for number, pair in enumerate(items(got)):
            if mismatch := _parts_mismatch(pair, 2, self.n):
                return mismatch.inside(number)
        trains, tests = ([[int(i) for i in pair[side]] for pair in items(got)] for side in (0, 1))
        tested = np.bincount(np.array(leaves(tests), dtype=int), minlength=self.n)
        if tested.max() > 1:
            kind = "swapped" if sorted(leaves(trains)) == list(range(self.n)) else "repeated"
            return Mismatch(
                kind, f"tests row {tested.argmax()} {tested.max()} times instead of once"
            )
        if tested.min() == 0:
            return Mismatch("dropped", f"never tests row {tested.argmin()}")
        sizes = [len(test) for test in tests]
        if max(sizes) - min(sizes) > 1:
            return Mismatch("uneven", f"has test folds of sizes {show(sizes)}, more than one apart")
        for number, (train, test) in enumerate(zip(trains, tests, strict=True)):
            if both := set(train) & set(test):
                return Mismatch("leak", f"both trains and tests on row {min(both)}").inside(number)
            if sorted(train + test) != list(range(self.n)):
                detail = "should train on every row outside its test fold, once each"
                return Mismatch("train", detail).inside(number)
        return None


@dataclass(frozen=True)
class RandomIndices(Rule):
    """Row numbers drawn uniformly from range(n), judged over an exercise's repeated calls.

    `size` is the length of the one array returned, or a tuple with the length of each of several.
    """

    n: int
    size: int | tuple[int, ...]
    replace: bool
    by_property = True

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        sizes = (self.size,) if isinstance(self.size, int) else self.size
        if not is_sequence(got) or len(got) == 0:
            return wrong_type(got, "an array of row numbers")
        drawn = np.zeros((len(sizes), len(got), self.n))
        for repeat, draw in enumerate(items(got)):
            single = isinstance(self.size, int)
            mismatch = (
                _indices_mismatch(draw, self.n)
                if single
                else _parts_mismatch(draw, len(sizes), self.n)
            )
            if mismatch:
                return mismatch
            parts = [[int(i) for i in part] for part in ([draw] if single else draw)]
            if (lengths := tuple(map(len, parts))) != sizes:
                kind = "swapped" if lengths[::-1] == sizes else "size"
                have, want = (" and ".join(map(str, these)) for these in (lengths, sizes))
                return Mismatch(kind, f"has {have} row numbers, but should have {want}")
            if not self.replace and len({i for part in parts for i in part}) < sum(sizes):
                return Mismatch("repeated", f"uses a row twice in {show(draw)}")
            for number, part in enumerate(parts):
                drawn[number, repeat, part] = 1
        mismatches = (
            self._chance_mismatch(*pair, len(sizes)) for pair in zip(drawn, sizes, strict=True)
        )
        return next(filter(None, mismatches), None)

    def _chance_mismatch(self, drawn: np.ndarray, size: int, parts: int) -> Mismatch | None:
        """Test how often each row, and each pair of rows, was drawn."""
        n, repeats = self.n, len(drawn)
        if self.replace:
            one = 1 - (1 - 1 / n) ** size
            two = 2 * one - 1 + (1 - 2 / n) ** size
        else:
            one, two = size / n, size * (size - 1) / max(n * (n - 1), 1)
        p = np.where(np.eye(n, dtype=bool), one, two).clip(1e-12, 1 - 1e-12)
        q = (drawn.T @ drawn / repeats).clip(1e-12, 1 - 1e-12)
        # Chernoff's bound holds for any number of repeats; the union bound covers all the tests.
        surprise = repeats * (q * np.log(q / p) + (1 - q) * np.log((1 - q) / (1 - p)))
        if surprise.max() <= math.log(2 * n * n * parts / FALSE_ALARM):
            return None
        if self.replace and (drawn.sum(axis=1) == size).all():
            return Mismatch("no repeats", f"never repeated a row in {repeats} calls")
        if (drawn == drawn[0]).all():
            return Mismatch(
                "fixed", f"held the same rows in all {repeats} calls with one generator"
            )
        if not drawn.any(axis=0).all():
            return Mismatch(
                "never", f"never drew row {drawn.sum(axis=0).argmin()} in {repeats} calls"
            )
        i, j = np.unravel_index(surprise.argmax(), p.shape)
        rows = f"row {i}" if i == j else f"rows {i} and {j} together"
        fair = f"a fair draw does so in about {p[i, j]:.0%}"
        return Mismatch("biased", f"held {rows} in {q[i, j]:.0%} of {repeats} calls; {fair}")


RULES = {
    rule.__name__: rule
    for rule in (OneOf, Between, AnyOrder, Estimate, Accuracy, Folds, RandomIndices)
}


def encode_expected(value: Any) -> Any:
    def encode_rule(rule: Any) -> Any:
        if type(rule) not in RULES.values():
            raise ValueError(f"a {type(rule).__name__} is neither plain data nor a comparison rule")
        parts = [encode_expected(getattr(rule, field.name)) for field in fields(rule)]
        return {"rule": type(rule).__name__, "fields": parts}

    return encode(value, encode_rule)


def decode_expected(data: Any) -> Any:
    return decode(data, lambda rule: RULES[rule["rule"]](*decode_expected(rule["fields"])))
