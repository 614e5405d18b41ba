"""What every problem sheet may need: to draw a number or an item, and to list things in words."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from numpy.random import Generator

T = TypeVar("T")


def whole(rng: Generator, low: int, high: int) -> int:
    """Both ends are included. NumPy keeps the raw stream fixed, but not that of `integers`."""
    return low + int(rng.bit_generator.random_raw()) % (high - low + 1)


def pick(rng: Generator, items: Sequence[T]) -> T:
    return items[whole(rng, 0, len(items) - 1)]


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last
