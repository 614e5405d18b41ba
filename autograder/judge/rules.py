"""The general rules for exercises that have more than one right answer.

A key names a rule and gives its fields as plain data. `OneOf`, `Between` and `AnyOrder` can stand
anywhere inside an expected value, such as at one node of a tree.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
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
from autograder.model.tables import Table

# The chance that a right random function fails one case.
FALSE_ALARM = 1e-9
THOROUGH_FALSE_ALARM = 1e-11  # So that a hundred cases together stay under one in a billion.


@dataclass(frozen=True)
class OneOf(Rule):
    """Any of these, as when splits tie."""

    options: Sequence[Any]

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        return self.nearest(got, tolerance)[1]

    def nearest(self, got: Any, tolerance: Tolerance) -> tuple[Any, Mismatch | None]:
        """The option that matches furthest, which is the one that the student was aiming at."""
        misses = []
        for option in self.options:
            if not (mismatch := find_mismatch(option, got, tolerance)):
                return option, None
            misses.append((option, mismatch))
        return max(misses, key=lambda miss: miss[1].progress)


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
        if isinstance(self.members, Table):
            return find_mismatch(replace(self.members, order=[]), got, tolerance)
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
        entries = zip(leaves(got), centres, margins, strict=True)
        for place, (entry, centre, margin) in enumerate(entries, 1):
            if not abs(entry - centre) <= margin + tolerance.absolute:
                usual = f"random draws stay within {show(margin)} of the true {show(centre)}"
                where = f" as number {place} of {len(centres)}" if len(centres) > 1 else ""
                return Mismatch(
                    "value", f"gives {show(entry)}{where}, which is too far off: {usual}"
                )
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
                kind, f"tests row {tested.argmax()} in {tested.max()} folds instead of once"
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
    `thorough` also counts runs of neighbouring rows, where the bias of a faulty shuffle adds up.
    """

    n: int
    size: int | tuple[int, ...]
    replace: bool
    thorough: bool = False
    by_property = True

    @property
    def _sizes(self) -> tuple[int, ...]:
        return (self.size,) if isinstance(self.size, int) else self.size

    def mismatch(self, got: Any, tolerance: Tolerance) -> Mismatch | None:
        if not is_sequence(got) or len(got) == 0:
            return wrong_type(got, "an array of row numbers")
        draws = items(got)
        if (parts := self._sound_tables(draws)) is None:
            if mismatch := next(filter(None, map(self.draw_mismatch, draws)), None):
                return mismatch
            parts = [table.astype(int) for table in self._tables(draws)]
        for part, size in zip(parts, self._sizes, strict=True):
            drawn = np.zeros((len(draws), self.n))
            np.put_along_axis(drawn, part, 1, axis=1)
            if mismatch := self._chance_mismatch(drawn, size) or self._run_mismatch(drawn, size):
                return mismatch
        return None

    def draw_mismatch(self, draw: Any) -> Mismatch | None:
        """What is wrong with the result of one call."""
        single, sizes = isinstance(self.size, int), self._sizes
        if mismatch := (
            _indices_mismatch(draw, self.n) if single else _parts_mismatch(draw, len(sizes), self.n)
        ):
            return mismatch
        parts = [[int(i) for i in part] for part in ([draw] if single else draw)]
        if (lengths := tuple(map(len, parts))) != sizes:
            kind = "swapped" if lengths[::-1] == sizes else "size"
            have, want = (" and ".join(map(str, these)) for these in (lengths, sizes))
            held = f"{have} row numbers" if single else f"parts of lengths {have}"
            return Mismatch(kind, f"has {held}, but should have {want}")
        if not self.replace and len({i for part in parts for i in part}) < sum(sizes):
            return Mismatch("repeated", f"uses a row twice in {show(draw)}")
        return None

    def _tables(self, draws: list[Any]) -> list[np.ndarray]:
        """For each part, a table with a row for each call."""
        columns = [draws] if isinstance(self.size, int) else zip(*draws, strict=True)
        return [np.array(column) for column in columns]

    def _sound_tables(self, draws: list[Any]) -> list[np.ndarray] | None:
        """The tables, if it is plain from them that every draw is sound. This is the quick way."""
        try:
            tables = self._tables(draws)
        except (TypeError, ValueError):
            return None
        forms = [(table.shape, table.dtype.kind) for table in tables]
        if forms != [((len(draws), size), "i") for size in self._sizes]:
            return None
        rows = np.sort(np.hstack(tables), axis=1)
        in_range = ((rows >= 0) & (rows < self.n)).all()
        return tables if in_range and (self.replace or np.diff(rows).all()) else None

    @property
    def _most_surprise(self) -> float:
        """By the union bound: there are under n² tests of each kind, each with two tails."""
        tests = 2 * self.n**2 * len(self._sizes)
        return math.log(2 * tests / THOROUGH_FALSE_ALARM if self.thorough else tests / FALSE_ALARM)

    def _run_mismatch(self, drawn: np.ndarray, size: int) -> Mismatch | None:
        """Test how many rows were drawn from each run of neighbouring rows."""
        if self.replace or not self.thorough:
            return None
        n, repeats = self.n, len(drawn)
        totals = np.append(0, drawn.mean(axis=0).cumsum())
        # Chernoff's bound holds at every tilt, so a coarse choice of them is safe.
        tilts = np.outer([-1, 1], np.geomspace(0.02, 2, 25)).reshape(-1, 1)
        for length in range(2, n - 1):
            counts = range(min(length, size) + 1)
            ways = [math.comb(length, k) * math.comb(n - length, size - k) for k in counts]
            chances = np.array([way / math.comb(n, size) for way in ways])
            means = totals[length:] - totals[:-length]
            spread = np.log(np.exp(tilts * np.array(counts)) @ chances)[:, None]
            surprise = repeats * (tilts * means - spread).max(axis=0)
            if surprise.max() > self._most_surprise:
                first = surprise.argmax()
                return Mismatch(
                    "biased",
                    f"held on average {means[first]:.2f} of the rows {first} to "
                    f"{first + length - 1} in a part of {size}, over {repeats} calls; a fair draw "
                    f"holds {length * size / n:.2f}",
                )
        return None

    def _chance_mismatch(self, drawn: np.ndarray, size: int) -> Mismatch | None:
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
        if surprise.max() <= self._most_surprise:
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


def encode_expected(value: Any, labelled: bool = False) -> Any:
    def encode_rule(rule: Any) -> Any:
        if type(rule) not in RULES.values():
            raise ValueError(f"a {type(rule).__name__} is neither plain data nor a comparison rule")
        parts = [encode_expected(getattr(rule, field.name), labelled) for field in fields(rule)]
        return {"rule": type(rule).__name__, "fields": parts}

    return encode(value, encode_rule, labelled=labelled)


def decode_expected(data: Any) -> Any:
    return decode(data, lambda rule: RULES[rule["rule"]](*decode_expected(rule["fields"])))
