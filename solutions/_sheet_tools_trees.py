"""What the problem sheets on trees share: random draws, small tables, and sums written out."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from numpy.random import Generator

from autograder.author import Number, table

from ._sheet_tools import pick

T = TypeVar("T")
Row = dict[str, str]
LOGARITHMS = r"On a calculator, $\log_2 x = \ln x / \ln 2$."


def shuffled(rng: Generator, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: int(rng.bit_generator.random_raw()))


def shares_of(rng: Generator, total: int, parts: int) -> list[int]:
    """Whole numbers, each at least 1, that add up to `total`."""
    cuts = sorted(shuffled(rng, range(1, total))[: parts - 1])
    return [end - start for start, end in zip([0, *cuts], [*cuts, total], strict=True)]


def number_dropping_hints(value: float, within: float | None, slips: Mapping[str, float]) -> Number:
    """`slips` gives each hint's value. Two slips with one value get no hint, as either may be it.

    A slip that gives the answer is always kept, so that `redraw` passes over these numbers.
    """
    values = {hint: round(float(slip), 9) for hint, slip in slips.items()}
    seen = list(values.values())
    kept = {v: hint for hint, v in values.items() if seen.count(v) == 1 or abs(v - value) < 1e-8}
    return Number(value, within, kept)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def tfrac(top: int, bottom: int) -> str:
    return rf"\tfrac{{{top}}}{{{bottom}}}"


def bits(counts: Sequence[int]) -> float:
    return math.fsum(c / sum(counts) * math.log2(sum(counts) / c) for c in counts if c)


def bits_left(branches: Sequence[Sequence[int]]) -> float:
    return math.fsum(sum(b) * bits(b) for b in branches) / sum(map(sum, branches))


def gain(branches: Sequence[Sequence[int]]) -> float:
    return max(0.0, bits([sum(c) for c in zip(*branches, strict=True)]) - bits_left(branches))


def bits_sum(counts: Sequence[int]) -> str:
    """The sum for an entropy, with its value."""
    if max(counts) == sum(counts):
        return "0"
    shares = [tfrac(count, sum(counts)) for count in counts if count]
    return " ".join(rf"- {p} \log_2 {p}" for p in shares) + f" = {bits(counts):.4f}"


def bits_left_sum(branches: Sequence[Sequence[int]]) -> str:
    """The sum for a conditional entropy, with its value."""
    rows = sum(map(sum, branches))
    terms = [rf"{tfrac(sum(b), rows)} \times {round(bits(b), 4):g}" for b in branches]
    return f"{' + '.join(terms)} = {bits_left(branches):.4f}"


@dataclass(frozen=True)
class Story:
    """A made-up table. Its first feature has three values, and the others have two."""

    opening: str
    noun: str
    label: str
    features: Mapping[str, Sequence[str]]

    def row(self, rng: Generator) -> Row:
        values = {name: pick(rng, values) for name, values in self.features.items()}
        return values | {self.label: pick(rng, ["Yes", "No"])}

    def inputs(self, features: Sequence[str]) -> list[Row]:
        """Every combination of the features' values."""
        combinations = product(*(self.features[name] for name in features))
        return [dict(zip(features, values, strict=True)) for values in combinations]

    def shown(self, rows: Sequence[Row], features: Sequence[str]) -> str:
        columns = [*features, self.label]
        cells = ([i, *(row[c] for c in columns)] for i, row in enumerate(rows, 1))
        return table([self.noun.capitalize(), *columns], cells)

    def counts(self, rows: Sequence[Row]) -> list[int]:
        """How many are Yes, and how many No."""
        return [sum(row[self.label] == label for row in rows) for label in ("Yes", "No")]

    def split(self, rows: Sequence[Row], feature: str) -> dict[str, list[int]]:
        groups = {v: [row for row in rows if row[feature] == v] for v in self.features[feature]}
        return {value: self.counts(group) for value, group in groups.items() if group}

    def gain(self, rows: Sequence[Row], feature: str) -> float:
        """Rounded, so that gains which are equal on paper are equal here."""
        return round(gain(list(self.split(rows, feature).values())), 10)


STORIES = (
    Story(
        "A gardener notes which cuttings took root.",
        "cutting",
        "Rooted",
        {
            "Soil": ("Clay", "Loam", "Sand"),
            "Light": ("Sun", "Shade"),
            "Water": ("Daily", "Weekly"),
            "Pot": ("Large", "Small"),
        },
    ),
    Story(
        "A courier notes which parcels arrived late.",
        "parcel",
        "Late",
        {
            "Route": ("City", "Coast", "Hills"),
            "Size": ("Large", "Small"),
            "Sent": ("Day", "Night"),
            "Roads": ("Dry", "Wet"),
        },
    ),
    Story(
        "A library notes which books were renewed.",
        "book",
        "Renewed",
        {
            "Genre": ("Crime", "Poetry", "Travel"),
            "Length": ("Long", "Short"),
            "Cover": ("Hard", "Soft"),
            "Age": ("New", "Old"),
        },
    ),
)
